package io.ringsort.buffer;

import org.agrona.DirectBuffer;

/**
 * Reads one partition's records in order, allocating nothing. It belongs to one thread at a time, and ends when its
 * buffer is closed. Ringsort implements it; later releases may add methods.
 */
public interface RecordCursor extends AutoCloseable {
    /**
     * Moves to the next record, and returns false if there is none.
     *
     * @throws IllegalStateException if the buffer is closed
     */
    boolean next();

    /** Returns the key, from index 0 to its capacity. It is a view of heap memory that {@link #next} overwrites. */
    DirectBuffer key();

    /** Returns the value, from index 0 to its capacity. It is a view of heap memory that {@link #next} overwrites. */
    DirectBuffer value();

    /** Lets go of a cursor that was not read to its end, sooner than closing the buffer would. */
    @Override
    void close();
}
