package io.ringsort;

import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.KeyOrder;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The records of a {@link Sorter}, in order. Read them once, in one of these ways, from one thread at a time, before the
 * sorter is closed; anything else throws {@link IllegalStateException}. The objects are yours to keep, except in
 * {@link #forEachReusing}.
 *
 * @param <K> the keys
 * @param <V> the values
 */
public final class SortedRecords<K, V> implements Iterable<Map.Entry<K, V>> {
    private final Reading reading;
    private final Codec<K> keys;
    private final Codec<V> values;

    SortedRecords(Reading reading, Codec<K> keys, Codec<V> values) {
        this.reading = reading;
        this.keys = keys;
        this.values = values;
    }

    /** Returns the records as immutable entries. */
    @Override
    public Iterator<Map.Entry<K, V>> iterator() {
        return reading.iterator(this::entry);
    }

    /** Returns the records as a sequential stream. Closing it does not close the sorter. */
    public Stream<Map.Entry<K, V>> stream() {
        return Reading.stream(iterator());
    }

    /** Calls {@code action} with each key and value. */
    public void forEach(BiConsumer<? super K, ? super V> action) {
        reading.forEach(record -> action.accept(key(record), value(record)));
    }

    /**
     * As {@link #forEach(BiConsumer)}, but the key and the value are lent for the call only: a {@code Text}, or any object
     * whose codec has a {@link Codec#readReusing}, is overwritten by the next record, so nothing is allocated for it.
     */
    public void forEachReusing(BiConsumer<? super K, ? super V> action) {
        reading.forEach(record -> action.accept(
                reading.keyBytes(record).decodeReusing(keys),
                reading.valueBytes(record).decodeReusing(values)));
    }

    /** Returns a group of values for each run of keys that compare equal. */
    public Iterable<Group<K, V>> groups() {
        return reading.groups(reading.order(), this::key, this::value);
    }

    /**
     * Returns a group of records for each run of keys that are equal by {@code grouping}, which is usually the first
     * fields of the sort order. {@link io.ringsort.codec.RawComparators#decoding} adapts a {@code Comparator}.
     *
     * @throws IllegalArgumentException if {@code grouping} would read the keys as another type; they can still be read
     */
    public Iterable<Group<K, Map.Entry<K, V>>> groups(RawComparator grouping) {
        return reading.groups(
                KeyOrder.grouping(keys, Objects.requireNonNull(grouping, "grouping")), this::key, this::entry);
    }

    private K key(RecordView record) {
        return reading.key(keys, record);
    }

    private V value(RecordView record) {
        return reading.value(values, record);
    }

    private Map.Entry<K, V> entry(RecordView record) {
        return Map.entry(key(record), value(record));
    }
}
