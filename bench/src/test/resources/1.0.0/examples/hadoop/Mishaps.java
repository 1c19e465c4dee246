package io.ringsort.hadoop.examples;

import io.ringsort.buffer.CancelledException;
import io.ringsort.codec.Codecs;
import io.ringsort.hadoop.YarnRunner;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobHandle;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** A job that fails at a line which is no number, then one that emits such a line without end and is cancelled. */
public final class Mishaps implements JobDefinition {
    @Override
    public List<Job> jobs(List<String> arguments) {
        Job.Reading<Long, io.ringsort.codec.Text> lines = Job.reading(TextInput.of(arguments.get(0)));
        TextOutput output = TextOutput.to(arguments.get(1));
        Job failing = lines.map(
                        Codecs.LONG,
                        Codecs.LONG,
                        (offset, line, out) -> out.emit(Long.valueOf(line.toString()), offset))
                .reduce(Reducer.identity())
                .writing(output);
        Job endless = lines.map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> {
                    for (int emitted = 0; !line.toString().matches("\\d+"); emitted++) {
                        out.emit(line, offset);
                        if (emitted % 1000 == 0) {
                            Thread.sleep(10);
                        }
                    }
                    out.counter("lines", "numbers").increment();
                })
                .combine(Long::max)
                .reduce(Reducer.identity())
                .writing(output);
        return List.of(failing, endless);
    }

    public static void main(String[] arguments) throws InterruptedException {
        Configuration cluster = new Configuration();
        try {
            YarnRunner.submit(cluster, Mishaps.class, 0, arguments).await();
        } catch (JobException e) {
            System.out.println("failed: " + e.getMessage());
            System.out.println("cause: " + e.getCause());
        }

        JobHandle job = YarnRunner.submit(cluster, Mishaps.class, 1, arguments);
        while (!job.isDone() && (job.counters().get("lines", "numbers") == 0 || job.mapProgress() == 0)) {
            Thread.sleep(100);
        }
        long numbers = job.counters().get("lines", "numbers");
        job.cancel();
        try {
            job.await();
        } catch (CancelledException e) {
            System.out.println("cancelled after " + numbers + " lines");
        }
    }
}
