package io.ringsort.hadoop.internal.yarn;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.buffer.internal.spi.EngineStatistics;
import io.ringsort.hadoop.internal.task.TaskReport;
import io.ringsort.hadoop.internal.task.TaskSort;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.internal.output.TaskOutput;
import io.ringsort.mapreduce.internal.submit.Submission;
import io.ringsort.mapreduce.internal.task.TaskHost;
import java.io.IOException;
import java.lang.ref.Reference;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.jspecify.annotations.Nullable;

/**
 * The collector of a Ringsort job on YARN. Its mapper hands over the whole task as a single record, so that the task
 * encodes straight into the engine and the job's own order and fold apply, as they do locally.
 */
final class YarnCollector implements MapOutputCollector<YarnCollector.Work, NullWritable> {
    /** A map task that waits for a place to put its records. */
    @FunctionalInterface
    interface Work {
        TaskOutput run(Submission job, Collector collector);
    }

    /** Hadoop asks where the single record goes, though the answer is not used. */
    static final class AnyPartition extends Partitioner<Work, NullWritable> {
        @Override
        public int getPartition(Work work, NullWritable nothing, int partitions) {
            return 0;
        }
    }

    private @Nullable Submission job;
    private @Nullable TaskSort sort;

    @Override
    public void init(Context context) throws IOException {
        TaskAttemptContextImpl task = new TaskAttemptContextImpl(
                context.getJobConf(), context.getMapTask().getTaskID(), context.getReporter());
        new StatusDirectory(context.getJobConf()).guard(task, () -> {
            job = ShippedJob.load(context.getJobConf());
            sort = new TaskSort(context, new JobSort(job, new YarnHost(task, fraction -> task.progress())), this);
        });
    }

    @Override
    public void collect(Work work, NullWritable nothing, int partition) throws IOException {
        TaskSort open = requireNonNull(sort);
        try {
            TaskOutput output = work.run(requireNonNull(job), open.buffer().collector());
            try {
                flush();
            } catch (IOException | Error e) {
                JobException failure = asJobFailure(e);
                output.abort(failure);
                throw failure;
            }
        } finally {
            open.close(); // Hadoop would flush the records of a task that has failed
            Reference.reachabilityFence(this);
        }
    }

    private static JobException asJobFailure(Throwable failure) {
        Throwable cause = failure instanceof IOException && failure.getCause() != null ? failure.getCause() : failure;
        return cause instanceof JobException own
                ? own
                : new JobException("a map task cannot sort its output: " + cause, cause);
    }

    @Override
    public void flush() throws IOException {
        requireNonNull(sort).flush(() -> {});
    }

    @Override
    public void close() throws IOException {
        requireNonNull(sort).close();
    }

    private record JobSort(Submission job, TaskHost host) implements TaskSort.Client {
        @Override
        public String path() {
            return job.shuffle().sortOrder().path();
        }

        @Override
        public Engine.Builder engine(Settings settings) {
            return job.engineBuilder(settings, host);
        }

        @Override
        public TaskReport.Tally tally(EngineStatistics figures) {
            return new TaskReport.Tally(
                    figures.records(), figures.combineInputRecords(), figures.combineOutputRecords());
        }
    }
}
