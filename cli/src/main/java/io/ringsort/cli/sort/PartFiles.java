package io.ringsort.cli.sort;

import io.ringsort.buffer.RingsortException;
import io.ringsort.buffer.internal.config.Property;
import io.ringsort.cli.files.FileNames;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Nothing;
import io.ringsort.mapreduce.InputFormat;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.OutputContext;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.RecordReader;
import io.ringsort.mapreduce.RecordWriter;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.TaskContext;
import io.ringsort.mapreduce.internal.output.OutputCommitter;
import io.ringsort.table.internal.files.Destination;
import io.ringsort.table.internal.plan.Operation;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;

/**
 * Fills a directory with the parts of a join. The join runs inside a job of one task and no records, so that the directory appears
 * as every job's does: whole, on the disk and with {@code _SUCCESS}, or not at all.
 */
record PartFiles(String directory, char kind, int count, Operation join)
        implements InputFormat<Nothing, Nothing>, OutputFormat<Nothing, Nothing> {
    static final int MAX_PARTS = 1 << 20;

    /** @param kind {@code m} or {@code r}, as in the name {@code part-r-00000} */
    static void fill(String directory, char kind, int count, Operation join) {
        FileNames.check("write", directory);
        PartFiles parts = new PartFiles(directory, kind, count, join);
        try {
            LocalRunner.run(Job.reading(parts)
                    .map(Codecs.NOTHING, Codecs.NOTHING, (key, value, out) -> {})
                    .writing(parts)
                    .named("join"));
        } catch (JobException e) {
            throw e.getCause() instanceof RingsortException cause ? cause : e;
        }
    }

    /** Returns the number of reducers that Hadoop's property asks for, or 1. */
    static int defaultCount() {
        Property.Given given = Property.wholeNumber(1, MAX_PARTS, "mapreduce.job.reduces", "mapred.reduce.tasks")
                .find(System::getProperty);
        return given == null ? 1 : Integer.parseInt(given.text());
    }

    @Override
    public List<Split> splits(JobContext job) {
        return List.of(Split.of("the join", 0, 0));
    }

    @Override
    public RecordReader<Nothing, Nothing> open(Split.Range range, TaskContext task) {
        return new RecordReader<>() {
            @Override
            public boolean next() {
                return false;
            }

            @Override
            public Nothing key() {
                return Nothing.NOTHING;
            }

            @Override
            public Nothing value() {
                return Nothing.NOTHING;
            }

            @Override
            public long offset() {
                return 0;
            }
        };
    }

    @Override
    public RecordWriter<Nothing, Nothing> open(OutputContext task) {
        List<Destination> parts = new ArrayList<>();
        for (int part = 0; part < count; part++) {
            String name = "part-" + OutputCommitter.taskName(kind, part);
            parts.add(Destination.ofNewFile(directory + "/" + name, () -> Channels.newChannel(task.create(name))));
        }
        join.writeTo(parts);
        return (key, value) -> {};
    }
}
