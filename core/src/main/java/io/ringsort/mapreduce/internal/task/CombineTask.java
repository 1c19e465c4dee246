package io.ringsort.mapreduce.internal.task;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.record.RecordBuilder;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordSink;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.spi.Combiner;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import io.ringsort.mapreduce.internal.plan.Shuffle;

/** One run of a job's combiner over the sorted records of one partition. The engine counts the records. */
public final class CombineTask extends ReduceScope {
    private static final Counter UNCOUNTED = amount -> {};

    private final RecordSink sink;
    private final Shuffle shuffle;

    /** The emitted key as a record with no value, since a group compares only records. */
    private final ByteSink keyRecord = new ByteSink();

    private final RecordBuilder keyBuilder = new RecordBuilder(keyRecord);
    private final RecordView keyView = new RecordView();

    private CombineTask(Shuffle shuffle, TaskHost host, CacheFiles cacheFiles, RecordSink sink) {
        super(host, cacheFiles);
        this.shuffle = shuffle;
        this.sink = sink;
    }

    public static Combiner combiner(Shuffle shuffle, TaskHost host, CacheFiles cacheFiles) {
        return new Combiner() {
            @Override
            public void combine(RecordScanner in, RecordSink out) {
                new CombineTask(shuffle, host, cacheFiles, out).run(in);
            }

            @Override
            public boolean keepsKeys() {
                return true;
            }
        };
    }

    /** Runs on this thread, which need not be a task's own. */
    private void run(RecordScanner records) {
        try {
            ReducerInput groups =
                    new ReducerInput(this, records, shuffle.keys(), shuffle.values(), shuffle.sortOrder(), UNCOUNTED);
            runReducer(requireNonNull(shuffle.combiners()).get(), groups, UNCOUNTED);
        } catch (Throwable e) {
            throw failure("the combiner", e);
        } finally {
            end();
        }
    }

    /** Reports no progress, which would overwrite that of the map task. */
    @Override
    void report() {
        counters.publish(host);
    }

    @Override
    void write(Object key, Object value) {
        ByteSink out = sink.begin();
        int start = out.length();
        out.encode(shuffle.keys(), requireNonNull(key, "a combiner emitted a null key"));
        if (!isOfGroup(out.array(), start, out.length() - start)) {
            throw new JobException("it emitted the key " + FailureWording.describeKey(key)
                    + ", but a combiner must keep its group's key, or its output would be out of order");
        }
        sink.endKey();
        out.encode(shuffle.values(), requireNonNull(value, "a combiner emitted a null value"));
        sink.commit();
    }

    private boolean isOfGroup(byte[] bytes, int offset, int length) {
        keyBuilder.begin().write(bytes, offset, length);
        keyBuilder.endKey();
        keyBuilder.end();
        keyView.wrap(keyRecord.array(), 0);
        return groups().contains(keyView);
    }

    @Override
    void write(NamedOutput<?, ?> output, Object key, Object value) {
        throw new JobException("a combiner may run any number of times, so it cannot emit to " + output.name());
    }
}
