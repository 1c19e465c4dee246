package io.ringsort.mapreduce;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.Codec;
import java.util.function.Function;

/**
 * Picks the reducer for each record. It is called from several threads at once, so it must hold no mutable state.
 *
 * @param <K> the mappers' keys
 * @param <V> the mappers' values
 */
@FunctionalInterface
public interface Partitioner<K, V> {
    /** Returns Hadoop's hash partitioner, applied to a part of the key, such as the part that a job groups by. */
    static <K, V, P> Partitioner<K, V> byHashOf(Codec<P> codec, Function<? super K, ? extends P> part) {
        requireNonNull(codec, "codec");
        requireNonNull(part, "part");
        return (key, value, reducers) -> (codec.hash(part.apply(key)) & Integer.MAX_VALUE) % reducers;
    }

    /** Returns a number from 0 to {@code reducers - 1}. Any other fails the job. */
    int partition(K key, V value, int reducers);
}
