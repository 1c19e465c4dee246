package io.ringsort.buffer.internal.merge;

/** Where a merge may be cut into ranges. */
enum SplitPolicy {
    /** Anywhere: the records of one key are divided by run and position. */
    RECORDS,
    /** Between keys, since each is being folded. */
    KEYS,
    /** Between partitions, since a general combiner needs them whole, or may have left them out of order. */
    PARTITIONS,
    NOWHERE
}
