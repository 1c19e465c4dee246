package io.ringsort.mapreduce;

/**
 * Where a mapper emits, and learns where its records come from.
 *
 * @param <K> the keys emitted
 * @param <V> the values emitted
 */
public interface MapContext<K, V> extends Context<K, V> {
    /** Returns all that this task reads. */
    Split split();

    /** Returns the file of the current record. In setup it is the split's first file, and in cleanup its last. */
    String file();
}
