package io.ringsort.mapreduce;

/** The counters that every job has, under the names that Hadoop gives them. */
public enum StandardCounter {
    /** Map tasks started. */
    TOTAL_LAUNCHED_MAPS,
    /** Reduce tasks started. */
    TOTAL_LAUNCHED_REDUCES,
    /** Bytes read from input files, as they are stored. Neighbouring splits both read about a KiB at their border. */
    BYTES_READ,
    /** Records given to mappers. */
    MAP_INPUT_RECORDS,
    /** Lines left out for reaching {@link TextInput#maxLength}. Hadoop only logs them. */
    LONG_LINES_SKIPPED,
    /** Records that mappers emitted, before any combiner. */
    MAP_OUTPUT_RECORDS,
    /** The encoded size of the keys and values that mappers emitted for reducers. */
    MAP_OUTPUT_BYTES,
    /** Records given to the combiner, counted each time. */
    COMBINE_INPUT_RECORDS,
    /** Records that the combiner left, counted each time. */
    COMBINE_OUTPUT_RECORDS,
    /** Records written to temporary files, counted each time. */
    SPILLED_RECORDS,
    /** Groups given to reducers. */
    REDUCE_INPUT_GROUPS,
    /** Records in those groups, read or not. */
    REDUCE_INPUT_RECORDS,
    /** Records that reducers emitted. */
    REDUCE_OUTPUT_RECORDS,
    /** Bytes written to output files, as they are stored. */
    BYTES_WRITTEN
}
