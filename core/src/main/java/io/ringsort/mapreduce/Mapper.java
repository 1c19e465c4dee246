package io.ringsort.mapreduce;

import io.ringsort.codec.Text;

/**
 * Turns each input record into any number of records. Whatever it throws fails the job, as the cause of a {@link
 * JobException}.
 *
 * @param <K> the input's keys
 * @param <V> the input's values
 * @param <K2> the keys that it emits
 * @param <V2> the values that it emits
 */
@FunctionalInterface
public interface Mapper<K, V, K2, V2> {
    /** Runs before a task's first record. */
    default void setup(MapContext<K2, V2> out) throws Exception {}

    /** Maps one record. A {@link Text} argument is reused once this call returns. */
    void map(K key, V value, MapContext<K2, V2> out) throws Exception;

    /** Runs after a task's last record, when it may still emit, and also when {@link #map} has failed. */
    default void cleanup(MapContext<K2, V2> out) throws Exception {}
}
