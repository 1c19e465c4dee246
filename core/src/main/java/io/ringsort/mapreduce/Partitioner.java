package io.ringsort.mapreduce;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.Codec;
import java.util.function.Function;

/**
 * Picks the reducer for each record. It is called from several threads at once, so it must hold no mutable state.
 *
 * <p>A job that has several reducers and no partitioner goes by the order that makes its groups. A chain of
 * {@code Comparator.comparing} counts up to its first {@code Collator}, comparator of your own, or key that is not
 * written as bytes. Every order from {@code RawComparators} counts as built in, except {@code decoding} of another
 * comparator.
 *
 * <p>Under the keys' own order the codec's hash decides, and your {@code compareTo} might ignore a field that the codec
 * hashes. So where that order is your code, the job sorts its keys a second time, in 8 MiB, and fails if equal ones are
 * in different partitions. A local job finds every such pair. On a cluster each map task checks its own keys, and each
 * reducer the hashes within a group, so a lone pair from two map tasks can pass. {@code groupBy} needs no check.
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
