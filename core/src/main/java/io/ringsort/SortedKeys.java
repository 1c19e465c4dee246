package io.ringsort;

import io.ringsort.codec.Nothing;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.SortOrder;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.OptionalLong;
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
    private final Reading<K, Nothing> reading;

    SortedKeys(Reading<K, Nothing> reading) {
        this.reading = reading;
    }

    @Override
    public Iterator<K> iterator() {
        return reading.cursor().iterator(reading::key);
    }

    /** Returns the keys as a sequential stream. Closing it does not close the sorter. */
    public Stream<K> stream() {
        return Cursor.stream(iterator());
    }

    @Override
    public void forEach(Consumer<? super K> action) {
        reading.forEach(record -> action.accept(reading.key(record)));
    }

    /** Calls {@code action} with each key, which is lent for the call only, as {@link SortedRecords#forEachReusing} does. */
    public void forEachReusing(Consumer<? super K> action) {
        reading.forEach(record -> action.accept(reading.lentKey(record)));
    }

    /** Returns a group for each run of keys that compare equal, or that have one value of {@code groupBy}. */
    public Iterable<Group<K, K>> groups() {
        return reading.groups(reading::key);
    }

    /** Returns a group for the keys that are equal by {@code grouping}, as {@link SortedRecords} does. */
    public Iterable<Group<K, K>> groups(SortOrder<? super K> grouping) {
        return groups(RawComparators.decoding(reading.plan().keys(), grouping));
    }

    /** As {@link #groups(SortOrder)}, by the keys' bytes. */
    public Iterable<Group<K, K>> groups(RawComparator grouping) {
        return reading.groups(grouping, reading::key);
    }

    /** Returns the number of records. It is empty until their end if {@code distinct} or {@code combine} may still drop some. */
    public OptionalLong size() {
        return reading.size();
    }

    /**
     * Writes the records to a {@link RecordFile}, with LZ4 if {@code ringsort.compress} is set, and never encrypted. The file
     * appears, or replaces an earlier one, only when it is whole and on the disk: see {@link SortedRecords#saveTo}.
     *
     * @throws io.ringsort.buffer.StorageException if it cannot be written
     */
    public void saveTo(Path file) {
        reading.saveTo(file);
    }
}
