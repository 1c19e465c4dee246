package io.ringsort.mapreduce.internal.submit;

import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import io.ringsort.mapreduce.internal.output.OutputCommitter;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.store.OutputMarks;
import io.ringsort.mapreduce.internal.store.StorePaths;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/** Runs jobs one after another, on any runner, and deletes their temporary outputs at the end. */
public final class Chain {
    private Chain() {}

    /** Runs each job through {@code runner}, which is given its index and waits for it. */
    public static List<JobResult> run(List<Job> jobs, FileStore store, IntFunction<JobResult> runner) {
        checkOutputs(jobs, store);
        Cleanup temporary = new Cleanup();
        List<JobResult> results = new ArrayList<>();
        try {
            for (int index = 0; index < jobs.size(); index++) {
                results.add(runner.apply(index));
                JobPlan done = JobPlan.of(jobs.get(index));
                if (done.isTemporary()) { // only now is the directory known to be ours
                    temporary.add(() -> delete(done.output().directory(), OutputCommitter.storeOf(done, store)));
                }
            }
        } catch (RuntimeException | Error e) {
            Cleanup.after(e, temporary::close);
            throw e;
        }
        temporary.close();
        return List.copyOf(results);
    }

    /** Refuses a chain, before its first job runs, that a later job's output would stop. */
    private static void checkOutputs(List<Job> jobs, FileStore store) {
        Set<String> seen = new HashSet<>();
        for (Job job : jobs) {
            String directory = JobPlan.of(job).output().directory();
            try {
                OutputCommitter.checkAbsent(directory, OutputCommitter.storeOf(JobPlan.of(job), store));
            } catch (IOException | InvalidPathException e) {
                throw FailureWording.at("cannot submit the job", e);
            }
            if (!seen.add(directory)) {
                throw new JobException("two jobs of the chain have the output " + directory);
            }
            checkOutsideTemporary(directory, jobs);
        }
    }

    private static void checkOutsideTemporary(String directory, List<Job> jobs) {
        for (Job other : jobs) {
            String outer = JobPlan.of(other).output().directory();
            if (JobPlan.of(other).isTemporary()
                    && !directory.equals(outer)
                    && directory.startsWith(StorePaths.child(outer, ""))) {
                throw new JobException(
                        "the output " + directory + " would be deleted with the temporary output " + outer);
            }
        }
    }

    /** Deletes {@code _SUCCESS} first, so that a partly deleted output is not taken for whole. An interrupt must not stop it. */
    private static void delete(String directory, FileStore store) {
        boolean interrupted = Thread.interrupted();
        try {
            store.delete(StorePaths.child(directory, OutputMarks.SUCCESS));
            store.delete(directory);
        } catch (IOException e) {
            throw FailureWording.at("cannot delete the temporary output " + directory, e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
