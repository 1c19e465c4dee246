package io.ringsort.mapreduce;

import java.util.Optional;

/** What a runner lends to a job's formats. Ringsort implements it; later releases may add methods. */
public interface JobContext {
    /** Returns the store that the job's paths name. */
    FileStore files();

    /** Returns a system property or, on a cluster, a value of the job's configuration. */
    Optional<String> property(String name);
}
