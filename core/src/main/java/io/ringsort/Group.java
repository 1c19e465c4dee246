package io.ringsort;

import java.util.stream.Stream;

/**
 * Neighbouring records with equal keys. Its members stream from the merge, so there may be any number of them. They can
 * be read once, and only until the next group is asked for, which skips those that are left. Ringsort implements this;
 * later releases may add methods.
 *
 * @param <K> the key
 * @param <T> the members
 */
public interface Group<K, T> extends Iterable<T> {
    /** Returns the key of the first member, which is yours to keep. */
    K key();

    /** Returns the members as a sequential stream, instead of {@link #iterator}. They too are yours to keep. */
    Stream<T> stream();
}
