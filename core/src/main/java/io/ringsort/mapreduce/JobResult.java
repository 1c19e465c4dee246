package io.ringsort.mapreduce;

import io.ringsort.buffer.SortStatistics;
import java.time.Duration;
import java.util.Optional;

/** What a job that succeeded has to tell. It is immutable. Ringsort implements it; later releases may add methods. */
public interface JobResult {
    /** Returns the job's name. */
    String name();

    /**
     * Returns the final counts.
     *
     * @throws IllegalStateException if the job ran on a cluster that has lost them
     */
    Counters counters();

    /** Returns the time from submission to commit. */
    Duration elapsed();

    /** Returns what the job's sort did, with advice on tuning it, if the job has reducers and ran in this process. */
    default Optional<SortStatistics> statistics() {
        return Optional.empty();
    }
}
