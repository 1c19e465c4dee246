package io.ringsort.hadoop.examples;

import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.OutputContext;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.RecordWriter;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.util.List;

/** Copies lines. Its first application master is stopped at its start, and the first commit of its writer fails. */
public final class SecondTry implements JobDefinition {
    private static final String FIRST_MASTER = "_01_000001";

    @Override
    public List<Job> jobs(List<String> arguments) {
        if (System.getenv().getOrDefault("CONTAINER_ID", "").endsWith(FIRST_MASTER)) {
            new Thread(() -> System.exit(143)).start(); // as SIGTERM does, with the shutdown hooks
        }
        return List.of(Job.reading(TextInput.of(arguments.get(0)))
                .map(Codecs.LONG, Codecs.TEXT, (offset, line, out) -> out.emit(offset, line))
                .writing(new FailingOnce(arguments.get(1))));
    }

    /** Leaves a file beside the output for each mishap. */
    private record FailingOnce(String directory) implements OutputFormat<Object, Object> {
        @Override
        public RecordWriter<Object, Object> open(OutputContext task) throws IOException {
            RecordWriter<Object, Object> lines = TextOutput.to(directory).open(task);
            FileStore files = task.files();
            return new RecordWriter<>() {
                @Override
                public void write(Object key, Object value) throws IOException {
                    lines.write(key, value);
                }

                @Override
                public void close() throws IOException {
                    lines.close();
                }

                @Override
                public void commit() throws IOException {
                    if (files.find(directory + ".failed-once").isEmpty()) {
                        files.create(directory + ".failed-once").close();
                        throw new IOException("not this time");
                    }
                }
            };
        }

        @Override
        public void abort(JobContext job) throws IOException {
            job.files().create(directory + ".aborted").close();
        }
    }
}
