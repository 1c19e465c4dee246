package io.ringsort.hadoop.internal.combine;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.record.GroupScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.hadoop.internal.record.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * A combiner's input by group, for keys with a built-in order. It finds groups by their bytes, where Hadoop's runners
 * compare the key of every record. The port is always one record ahead
 * of the last value that was handed out.
 */
final class CombinerInput<K, V> implements Iterator<V> {
    private final CombinerPort<K, V> port;
    private final KeyOrder grouping;
    private final WireFormat.Reader<K> keys;
    private final WireFormat.Reader<V> values;

    private @Nullable GroupScanner groups;
    private @Nullable K key;
    private @Nullable V value;
    private boolean inGroup;

    CombinerInput(CombinerPort<K, V> port, KeyOrder grouping, WireFormat<K> keys, WireFormat<V> values)
            throws IOException {
        this.port = port;
        this.grouping = grouping;
        this.keys = keys.newReader();
        this.values = values.newReader();
    }

    /** Starts on the partition that the port is connected to, with new objects, as Hadoop does. */
    void open() {
        groups = new GroupScanner(port.record(), grouping);
        key = null;
        value = null;
        lookAhead();
    }

    /** Skips the values that the combiner left, uncounted, and moves before the first of the next group. */
    boolean nextGroup() {
        while (inGroup) {
            groups().take();
            lookAhead();
        }
        inGroup = groups().nextGroup();
        if (inGroup) {
            readKey();
        }
        return inGroup;
    }

    /** Reads the group's key into the same object, which undoes whatever the combiner did to it. */
    void readKey() {
        try {
            K next = keys.read(key, first().array(), first().keyOffset(), first().keyLength());
            if (next != key) {
                key = next;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void lookAhead() {
        inGroup = port.hasMember(groups());
    }

    private GroupScanner groups() {
        return requireNonNull(groups);
    }

    K key() {
        return requireNonNull(key);
    }

    /** Returns the first record of the current group. */
    RecordView first() {
        return groups().first();
    }

    /** Returns whether the port is on a record, of this group or a later one. */
    boolean hasRecord() {
        return port.record().hasRecord();
    }

    @Override
    public boolean hasNext() {
        return inGroup;
    }

    @Override
    public V next() {
        if (!inGroup) {
            throw new NoSuchElementException("iterate past last value");
        }
        RecordView record = groups().take();
        V next;
        try {
            next = values.read(value, record.array(), record.valueOffset(), record.valueLength());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (next != value) { // skips the collector's write barrier in the usual case
            value = next;
        }
        port.countInput(1);
        lookAhead();
        return next;
    }
}
