package io.ringsort;

import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.KeyOrder;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The keys of a {@link KeySorter}, in order. Read them once, in one of these ways, from one thread at a time, before the
 * sorter is closed; anything else throws {@link IllegalStateException}. The objects are yours to keep, except in
 * {@link #forEachReusing}.
 *
 * @param <K> the keys
 */
public final class SortedKeys<K> implements Iterable<K> {
    private final Reading reading;
    private final Codec<K> keys;

    SortedKeys(Reading reading, Codec<K> keys) {
        this.reading = reading;
        this.keys = keys;
    }

    @Override
    public Iterator<K> iterator() {
        return reading.iterator(this::key);
    }

    /** Returns the keys as a sequential stream. Closing it does not close the sorter. */
    public Stream<K> stream() {
        return Reading.stream(iterator());
    }

    /** Calls {@code action} with each key, which is lent for the call only, as {@link SortedRecords#forEachReusing} does. */
    public void forEachReusing(Consumer<? super K> action) {
        reading.forEach(record -> action.accept(reading.keyBytes(record).decodeReusing(keys)));
    }

    /** Returns a group for each run of keys that compare equal. */
    public Iterable<Group<K, K>> groups() {
        return reading.groups(reading.order(), this::key, this::key);
    }

    /** Returns a group for each run of keys that are equal by {@code grouping}, as {@link SortedRecords} does. */
    public Iterable<Group<K, K>> groups(RawComparator grouping) {
        return reading.groups(
                KeyOrder.grouping(keys, Objects.requireNonNull(grouping, "grouping")), this::key, this::key);
    }

    private K key(RecordView record) {
        return reading.key(keys, record);
    }
}
