package io.ringsort.mapreduce;

import java.io.Closeable;
import java.io.IOException;

/**
 * Writes the records of one attempt at a task. One thread calls {@link #write}, then {@link #close} however the attempt
 * ends, then {@link #commit} or {@link #abort}. An attempt that a cluster kills hears neither.
 *
 * @param <K> the keys
 * @param <V> the values
 */
@FunctionalInterface
public interface RecordWriter<K, V> extends Closeable {
    /** Writes a record. The objects may be reused once this call returns. */
    void write(K key, V value) throws IOException;

    /** Finishes writing. By default there is nothing to do. */
    @Override
    default void close() throws IOException {}

    /**
     * Learns that this attempt is to be the one that counts for its task. The job as a whole may still fail. A cluster
     * lets one attempt at a time commit, but runs the task again if that attempt then fails or is lost: so what a commit
     * publishes must replace what an earlier one under the same {@link OutputContext#fileName} did.
     */
    default void commit() throws IOException {}

    /** Learns that this attempt does not count, because it failed, even if that was during or after {@link #commit}. */
    default void abort() throws IOException {}
}
