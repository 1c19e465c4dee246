package io.ringsort.mapreduce;

import java.io.Closeable;
import java.io.IOException;

/**
 * Writes the records of one attempt at a task. One thread calls {@link #write}, then {@link #close} however the attempt
 * ends, then {@link #commit} or {@link #abort}.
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

    /** Learns that this attempt is the one that counts for its task. The job as a whole may still fail. */
    default void commit() throws IOException {}

    /** Learns that this attempt does not count: it failed, or on a cluster another one finished first. */
    default void abort() throws IOException {}
}
