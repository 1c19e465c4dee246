package io.ringsort.hadoop.internal.combine;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.record.GroupScanner;
import io.ringsort.buffer.internal.record.RecordBuilder;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordSink;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.hadoop.internal.record.WireFormat;
import java.io.IOException;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.OutputCollector;
import org.jspecify.annotations.Nullable;

/**
 * Where a combiner's records come from and go to. The engine's failures pass through users' code on their way out, so
 * this keeps them: a combiner that swallows one must not turn it into a short success.
 */
final class CombinerPort<K, V> implements OutputCollector<K, V> {
    private final Class<K> keyClass;
    private final Class<V> valueClass;
    private final WireFormat.Writer<K> keys;
    private final WireFormat.Writer<V> values;

    private @Nullable RecordScanner in;
    private @Nullable RecordSink out;
    private volatile @Nullable RuntimeException failure;

    /** The progress reporter reads both without a lock, since a stale value only delays a report. */
    private long inputRecords;

    private long outputRecords;

    CombinerPort(WireFormat<K> keyFormat, WireFormat<V> valueFormat) throws IOException {
        keyClass = keyFormat.type();
        valueClass = valueFormat.type();
        keys = keyFormat.newWriter();
        values = valueFormat.newWriter();
    }

    synchronized void connect(RecordScanner in, RecordSink out) {
        this.in = in;
        this.out = out;
    }

    synchronized void disconnect() {
        in = null;
        out = null;
        RuntimeException first = failure;
        if (first != null) {
            throw first;
        }
    }

    /** Returns the view that {@link #next} moves. */
    RecordScanner record() {
        return requireNonNull(in, "a combiner read its values after it was closed");
    }

    boolean next() {
        RecordScanner reader = record();
        try {
            return reader.next();
        } catch (RuntimeException e) {
            throw keep(e);
        }
    }

    /** As {@link #next}, through {@code groups}. */
    boolean hasMember(GroupScanner groups) {
        record();
        try {
            return groups.hasMember();
        } catch (RuntimeException e) {
            throw keep(e);
        }
    }

    /** It is synchronized because a streaming combiner emits from a thread of its own. */
    @Override
    public synchronized void collect(K key, V value) throws IOException {
        if (key.getClass() != keyClass) {
            throw new IOException("wrong key class: " + key.getClass() + " is not " + keyClass);
        }
        if (value.getClass() != valueClass) {
            throw new IOException("wrong value class: " + value.getClass() + " is not " + valueClass);
        }
        RecordSink sink = out;
        if (sink == null) {
            throw new IOException("a combiner emitted a record after it was closed");
        }
        ByteSink bytes = sink.begin();
        keys.write(key, bytes);
        sink.endKey();
        values.write(value, bytes);
        try {
            sink.commit();
        } catch (RuntimeException e) {
            throw keep(e);
        }
        outputRecords++;
    }

    private RuntimeException keep(RuntimeException e) {
        if (failure == null) {
            failure = e;
        }
        return e;
    }

    /** Returns a record of its own, with the key of {@code keyed}. */
    synchronized RecordView copyOf(RecordView keyed, V value) throws IOException {
        RecordBuilder writer = new RecordBuilder(new ByteSink());
        ByteSink bytes = writer.begin();
        bytes.write(keyed.array(), keyed.keyOffset(), keyed.keyLength());
        writer.endKey();
        values.write(value, bytes);
        writer.end();
        RecordView copy = new RecordView();
        copy.wrap(bytes.array(), 0);
        return copy;
    }

    Class<K> keyClass() {
        return keyClass;
    }

    Class<V> valueClass() {
        return valueClass;
    }

    /** Returns a stand-in for the task's counter, which tests a string at each increment. */
    Counters.Counter inputCounter() {
        return new Counters.Counter() {
            @Override
            public void increment(long amount) {
                countInput(amount);
            }
        };
    }

    void countInput(long records) {
        inputRecords += records;
    }

    long inputRecords() {
        return inputRecords;
    }

    long outputRecords() {
        return outputRecords;
    }
}
