package io.ringsort.mapreduce;

import java.time.Duration;

/** What a job that succeeded has to tell. It is immutable. Ringsort implements it; later releases may add methods. */
public interface JobResult {
    /** Returns the job's name. */
    String name();

    /** Returns the final counts. */
    Counters counters();

    /** Returns the time from submission to commit. */
    Duration elapsed();
}
