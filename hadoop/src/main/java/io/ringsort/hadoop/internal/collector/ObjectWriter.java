package io.ringsort.hadoop.internal.collector;

import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.hadoop.internal.record.WireFormat;
import io.ringsort.hadoop.internal.task.CheckedFailures;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks records as the stock buffer does, and serializes them into the engine. One thread at a time adds to it. */
final class ObjectWriter<K, V> {
    private final Supplier<Collector> collectors;
    private final Class<K> keyClass;
    private final Class<V> valueClass;
    private final WireFormat.Writer<K> keys;
    private final WireFormat.Writer<V> values;
    private final int partitions;

    /** Null until the first record. */
    private @Nullable Collector collector;

    /** The progress reporter reads this without a lock, since a stale value only delays a report. */
    private long records;

    /** Whether this writer's thread is inside a call, where users' code may run. */
    boolean busy;

    ObjectWriter(WireFormat<K> keyFormat, WireFormat<V> valueFormat, int partitions, Supplier<Collector> collectors)
            throws IOException {
        this.collectors = collectors;
        this.partitions = partitions;
        keyClass = keyFormat.type();
        valueClass = valueFormat.type();
        keys = keyFormat.newWriter();
        values = valueFormat.newWriter();
    }

    static IOException calledBack() {
        return new IOException("the map output collector was called from inside one of its own calls, by a serializer,"
                + " comparator, combiner or codec");
    }

    /** What a serializer throws reaches the mapper as it is, and leaves no part of the record behind. */
    void add(K key, V value, int partition) throws IOException {
        if (key.getClass() != keyClass || value.getClass() != valueClass || partition < 0 || partition >= partitions) {
            throw refusal(key, value, partition);
        }
        if (busy) {
            throw calledBack();
        }
        busy = true;
        try {
            Collector target = collector != null ? collector : open();
            ByteSink out = begin(target);
            keys.write(key, out);
            target.endKey();
            values.write(value, out);
            commit(target, partition);
            records++;
        } finally {
            busy = false;
        }
    }

    private Collector open() throws IOException {
        try {
            collector = collectors.get();
            return collector;
        } catch (RuntimeException e) {
            throw CheckedFailures.asIoException(e);
        }
    }

    private static ByteSink begin(Collector target) throws IOException {
        try {
            return target.begin();
        } catch (RuntimeException e) {
            throw CheckedFailures.asIoException(e);
        }
    }

    private static void commit(Collector target, int partition) throws IOException {
        try {
            target.commit(partition);
        } catch (RuntimeException e) {
            throw CheckedFailures.asIoException(e);
        }
    }

    /** These are the stock buffer's messages, which users search for and their tests match. */
    private IOException refusal(K key, V value, int partition) {
        if (key.getClass() != keyClass) {
            return mismatch("key", keyClass, key.getClass());
        }
        if (value.getClass() != valueClass) {
            return mismatch("value", valueClass, value.getClass());
        }
        return new IOException("Illegal partition for " + key + " (" + partition + ")");
    }

    private static IOException mismatch(String side, Class<?> expected, Class<?> received) {
        return new IOException("Type mismatch in " + side + " from map: expected " + expected.getName() + ", received "
                + received.getName());
    }

    long records() {
        return records;
    }

    /** Hands the last records to the engine. */
    void close() {
        if (collector != null) {
            collector.close();
        }
    }
}
