package io.ringsort.hadoop.internal.yarn;

import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.mapreduce.internal.output.TaskOutput;
import io.ringsort.mapreduce.internal.submit.Submission;
import io.ringsort.mapreduce.internal.task.TieCheck;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.jspecify.annotations.Nullable;

/** Runs a Ringsort map task as the whole of a Hadoop one. */
final class YarnMapper extends Mapper<NullWritable, NullWritable, YarnCollector.Work, NullWritable> {
    @Override
    public void run(Context context) throws IOException {
        new StatusDirectory(context.getConfiguration()).guard(context, () -> {
            if (context.getNumReduceTasks() == 0) {
                map(context, ShippedJob.load(context.getConfiguration()), null);
            } else {
                context.write((job, collector) -> map(context, job, collector), NullWritable.get());
            }
        });
    }

    /** No process sees the keys of all reducers, so each map task checks its own for ties. */
    private TaskOutput map(Context context, Submission job, @Nullable Collector collector) {
        YarnInput.Split split = (YarnInput.Split) context.getInputSplit();
        YarnHost host = new YarnHost(context, fraction -> {
            split.progress = (float) fraction;
            report(context);
        });
        String attempt = context.getTaskAttemptID().toString();
        try (TieCheck ties = job.openTieCheck(host, 1)) {
            TaskOutput output;
            try (TieCheck.KeyWriter keys = ties == null ? null : ties.newKeyWriter()) {
                output = job.map(split.work(), split.number(), attempt, host, collector, keys);
                YarnCommitter.setOutput(context, output);
            }
            if (ties != null) {
                ties.finish(context::progress);
            }
            return output;
        }
    }

    /** Asking for a record is the only way to make Hadoop read a map's progress. */
    private void report(Context context) {
        try {
            context.nextKeyValue();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
