package io.ringsort.buffer.internal.spi;

/** Hears what an engine does. It is called by every thread, often, and must be quick and must not call back. */
public interface Listener {
    /**
     * Says that the calling thread was in {@code phase} between two readings of {@link System#nanoTime}. A thread's
     * spans do not overlap, and may be as short as one block's work.
     */
    default void span(Phase phase, long startNanos, long endNanos) {}

    /** Says how much of a ring is taken, by records and by the entries that they will need. */
    default void ringFill(long usedBytes, long capacityBytes) {}

    /** Says that work is going on. */
    default void heartbeat() {}
}
