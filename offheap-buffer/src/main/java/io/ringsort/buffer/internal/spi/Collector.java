package io.ringsort.buffer.internal.spi;

import io.ringsort.codec.Text;

/**
 * One thread's way into a buffer: begin, write the key, end the key, write the value, commit. A record that is refused, or never
 * committed, leaves the collector as it was.
 */
public interface Collector extends ObjectSink, AutoCloseable {
    /** Keeps other callers out until {@link #unlock}. Put it round each record that users add, who may use two threads by mistake. */
    void lock();

    void unlock();

    /** Ends a key that is known to be in the order's format. */
    void endKey();

    void commit(int partition);

    /**
     * Adds a short text and a {@code long} to partition 0, as their built-in codecs would write them, or returns false. That is the
     * record of every job that counts, and no user's code runs for it, so it needs none of the steps that guard against such code.
     */
    boolean tryAddCount(Text key, long value);

    /** Hands over the last records. After a failure it does nothing, because that was thrown or will be. */
    @Override
    void close();
}
