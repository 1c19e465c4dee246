package io.ringsort.mapreduce.internal.input;

/** A reader that opens its files itself and knows no offsets, as Hadoop's do. So it must tell the task where it is. */
public interface ExternalReader {
    /** Returns the file of the current record. */
    String file();

    /** Returns how much of the range it has read, from 0 to 1. */
    double progress();

    /** Completes "the task failed ...", for the current record or the one that it could not read. */
    String describePlace();
}
