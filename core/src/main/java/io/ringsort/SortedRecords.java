package io.ringsort;

import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.SortOrder;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The records of a {@link Sorter} or of a {@linkplain Sorter.Builder#presorted presorted} source, in order. Read them once, in one of these ways, from one thread at a time, before the
 * sorter is closed; anything else throws {@link IllegalStateException}. The objects are yours to keep, except in
 * {@link #forEachReusing}.
 *
 * @param <K> the keys
 * @param <V> the values
 */
public final class SortedRecords<K, V> implements Iterable<Map.Entry<K, V>> {
    private final Reading<K, V> reading;

    SortedRecords(Reading<K, V> reading) {
        this.reading = reading;
    }

    /** Returns the records as immutable entries. */
    @Override
    public Iterator<Map.Entry<K, V>> iterator() {
        return reading.cursor().iterator(reading::entry);
    }

    /** Returns the records as a sequential stream. Closing it does not close the sorter. */
    public Stream<Map.Entry<K, V>> stream() {
        return Cursor.stream(iterator());
    }

    /** Calls {@code action} with each key and value. */
    public void forEach(BiConsumer<? super K, ? super V> action) {
        reading.forEach(record -> action.accept(reading.key(record), reading.value(record)));
    }

    /**
     * As {@link #forEach(BiConsumer)}, but the key and the value are lent for the call only: a {@code Text}, or any object
     * whose codec has a {@link Codec#readReusing}, is overwritten by the next record, so nothing is allocated for it.
     */
    public void forEachReusing(BiConsumer<? super K, ? super V> action) {
        reading.forEach(record -> action.accept(reading.lentKey(record), reading.lentValue(record)));
    }

    /** Returns a group of values for each run of keys that compare equal, or that have one value of {@code groupBy}. */
    public Iterable<Group<K, V>> groups() {
        return reading.groups(reading::value);
    }

    /**
     * Returns a group of records for the keys that are equal by {@code grouping}. The sort must have put those side by side, as it
     * does if {@code grouping} is the start of its order. The iterator throws {@link IllegalArgumentException} if it sees a key come back.
     */
    public Iterable<Group<K, Map.Entry<K, V>>> groups(SortOrder<? super K> grouping) {
        return groups(RawComparators.decoding(reading.plan().keys(), grouping));
    }

    /**
     * As {@link #groups(SortOrder)}, by the keys' bytes.
     *
     * @throws IllegalArgumentException if {@code grouping} would read the keys as another type; they can still be read
     */
    public Iterable<Group<K, Map.Entry<K, V>>> groups(RawComparator grouping) {
        return reading.groups(grouping, reading::entry);
    }

    /**
     * Pairs each of these records with each of {@code right} that has an equal key. Rows come in the order of the left
     * records, and for each in the order of the right ones. A group on either side may be larger than memory; a large one on
     * the right goes through temporary files, until this sorter is closed at the latest. Closing the result closes a presorted side, but no sorter.
     *
     * @throws IllegalArgumentException if the key codecs differ; from the stream, if {@code right} has another order
     */
    public <W> Stream<Joined<K, V, W>> join(SortedRecords<K, W> right) {
        return Join.of(Join.Kind.INNER, reading, right.reading);
    }

    /** As {@link #join}, and a record of this side that has no partner gets a row of its own. */
    public <W> Stream<Joined<K, V, W>> leftJoin(SortedRecords<K, W> right) {
        return Join.of(Join.Kind.LEFT, reading, right.reading);
    }

    /** As {@link #join}, and a record of either side that has no partner gets a row of its own. */
    public <W> Stream<Joined<K, V, W>> fullJoin(SortedRecords<K, W> right) {
        return Join.of(Join.Kind.FULL, reading, right.reading);
    }

    /** Returns the number of records. It is empty until their end if {@code distinct} or {@code combine} may still drop some. */
    public OptionalLong size() {
        return reading.size();
    }

    /**
     * Writes the records to a {@link RecordFile}, with LZ4 if {@code ringsort.compress} is set, and never encrypted. The file
     * appears, or replaces an earlier one, only when it is whole and on the disk.
     *
     * <p>A file that it replaces keeps its owner, group, mode and access list, for which the old file is copied once. A
     * file with no access list gets its directory's default one, as any new file there does. If you may not give a new
     * file that owner, or the old one has other hard links, this refuses before it reads a record.
     *
     * @throws io.ringsort.buffer.StorageException if it cannot be written
     */
    public void saveTo(Path file) {
        reading.saveTo(file);
    }
}
