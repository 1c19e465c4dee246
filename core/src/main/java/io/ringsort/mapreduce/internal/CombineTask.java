package io.ringsort.mapreduce.internal;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.StandardCounter;
import java.io.IOException;

/** One run of a job's combiner, of either kind, over the sorted records of one partition. */
public final class CombineTask extends ReduceScope {
    /** Takes an encoded record, whose value follows its key in an array with slack, before the call returns. */
    @FunctionalInterface
    public interface Sink {
        void write(byte[] bytes, int keyLength, int valueLength) throws IOException;
    }

    private final Sink sink;
    private final ByteSink record = new ByteSink();
    private final Counter outputRecords = counters.get(StandardCounter.COMBINE_OUTPUT_RECORDS);

    private CombineTask(Submission job, TaskHost host, Sink sink) {
        super(job, host);
        this.sink = sink;
    }

    /** Runs on this thread, which need not be a task's own. */
    public static void run(Submission job, TaskHost host, SortedRecords records, Sink sink) {
        CombineTask task = new CombineTask(job, host, sink);
        Shuffle shuffle = job.shuffle();
        try {
            Counter inputRecords = task.counters.get(StandardCounter.COMBINE_INPUT_RECORDS);
            task.runReducer(
                    shuffle.combiners != null ? shuffle.combiners.get() : Reducer.folding(requireNonNull(shuffle.fold)),
                    new Groups(task, records, shuffle.sortOrder(), inputRecords),
                    groups -> {});
        } catch (Throwable e) {
            throw task.failure("the combiner", e);
        } finally {
            task.end();
            task.counters.publish(host);
        }
    }

    @Override
    void write(Object key, Object value) throws IOException {
        record.setLength(0);
        record.encode(job.shuffle().keys, requireNonNull(key, "a combiner emitted a null key"));
        int keyLength = record.length();
        if (groups().key() == null || !groups().contains(record.array(), 0, keyLength)) {
            throw new JobException("it emitted the key " + Failures.describeKey(key)
                    + ", but a combiner must keep its group's key, or its output would be out of order");
        }
        record.encode(job.shuffle().values, requireNonNull(value, "a combiner emitted a null value"));
        sink.write(record.array(), keyLength, record.length() - keyLength);
        outputRecords.add(1);
    }

    @Override
    void write(NamedOutput<?, ?> output, Object key, Object value) {
        throw new JobException("a combiner may run any number of times, so it cannot emit to " + output.name());
    }
}
