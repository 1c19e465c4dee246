package io.ringsort.buffer.internal.spi;

/** What a thread is doing. */
public enum Phase {
    /** Nothing that the engine knows of. It is never reported. */
    OUTSIDE,
    COLLECT,
    /** Blocked until another thread has finished something. */
    WAIT,
    SORT,
    SPILL,
    MERGE,
    /** Using the sorted records: a job's reducer, or the writing of a result. */
    REDUCE
}
