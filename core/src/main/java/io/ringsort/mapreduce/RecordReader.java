package io.ringsort.mapreduce;

import io.ringsort.codec.Text;
import java.io.Closeable;
import java.io.IOException;

/**
 * A cursor over the records of one range. One thread uses it, and closes it however the task ends.
 *
 * @param <K> the keys
 * @param <V> the values
 */
public interface RecordReader<K, V> extends Closeable {
    /** Moves to the next record, or returns false if there is none. */
    boolean next() throws IOException;

    /** Returns the current key. A {@link Text} may be reused by {@link #next}. */
    K key();

    /** Returns the current value. A {@link Text} may be reused by {@link #next}. */
    V value();

    /** Returns where the current record starts, or the one that {@link #next} failed on, for errors and progress. */
    long offset();

    /** Releases what the reader holds. By default that is nothing. */
    @Override
    default void close() throws IOException {}
}
