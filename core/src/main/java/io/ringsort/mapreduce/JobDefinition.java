package io.ringsort.mapreduce;

import java.util.List;

/**
 * Builds a job, or a chain of jobs, from arguments. Implement it in a public class with a public constructor that takes
 * nothing: each task on a cluster makes an instance and builds its job again, so no lambda is ever serialized.
 */
@FunctionalInterface
public interface JobDefinition {
    /**
     * Returns the jobs to run, one after another. It must return the same jobs for the same arguments, in any JVM.
     *
     * @throws IllegalArgumentException if the arguments are wrong
     */
    List<Job> jobs(List<String> arguments);
}
