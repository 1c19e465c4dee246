package io.ringsort.mapreduce.internal.plan;

/** How a job's keys find their reducers. It is decided once, at submission, so that all tasks agree. */
public enum Partitioning {
    /** There is one reducer, or none. */
    NONE,

    /** By the job's own partitioner. */
    CUSTOM,

    /** By the ranges of a total order. */
    RANGES,

    /** By the sort key of the order that makes the groups. */
    SORT_KEY,

    /** By the codec's hash, which is known to keep each group together. */
    HASH,

    /** By the codec's hash, under a user's order that may tie keys with different hashes. The job fails if it finds such keys. */
    CHECKED_HASH
}
