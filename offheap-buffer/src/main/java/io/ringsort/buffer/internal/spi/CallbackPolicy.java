package io.ringsort.buffer.internal.spi;

/** Where and when a sort may call users' code. */
public enum CallbackPolicy {
    /** On any of its threads, side by side. */
    ANY_THREADS,
    /** On any of its threads, one call at a time. */
    ONE_AT_A_TIME,
    /** One call at a time, and only on a thread that has called the sort, as under {@code List.sort}. */
    CALLERS_ONLY
}
