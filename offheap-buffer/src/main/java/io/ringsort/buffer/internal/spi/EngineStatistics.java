package io.ringsort.buffer.internal.spi;

import io.ringsort.buffer.SortStatistics;

/** A sort's statistics, with the figures that only Ringsort's own modules read. */
public interface EngineStatistics extends SortStatistics {
    /** Returns the records that went into a fold or a combiner; one that went in twice counts twice. */
    long combineInputRecords();

    long combineOutputRecords();

    /** Returns the records of the result that have been read, a block at a time. */
    long outputRecords();

    /** Returns the bytes handed out for each partition, with their lengths; nothing above 65,536 partitions. */
    long[] partitionBytes();
}
