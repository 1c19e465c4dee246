package io.ringsort.mapreduce;

import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The values of one group, in the order of their keys, streamed from the merge. They can be read once, during the call
 * that they were passed to. The objects that come out are yours to keep. Ringsort implements it; later releases may add
 * methods.
 *
 * @param <K> the keys
 * @param <V> the values
 */
public interface Values<K, V> extends Iterable<V> {
    /**
     * Starts reading the values.
     *
     * @throws IllegalStateException if that has been done before
     */
    @Override
    Iterator<V> iterator();

    /** Starts reading the values, as {@link #iterator} does. */
    default Stream<V> stream() {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED), false);
    }

    /**
     * Returns the key that came with the value last read, or before that the group's first key. Keys differ within a
     * group when the grouping order is coarser than the sort order, as in a secondary sort.
     */
    K key();
}
