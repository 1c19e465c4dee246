package io.ringsort.mapreduce;

import java.io.IOException;

/**
 * Writes a job's records. {@link TextOutput} is built in. A format is called from several threads at once, and on a
 * cluster from several processes.
 *
 * <p>A job calls {@link #validate}, then {@link #open} in its tasks, then {@link #commit} or {@link #abort}. Files made
 * through {@link OutputContext#create} need neither of the last two: they appear all at once, or not at all.
 *
 * <p>To write elsewhere, override {@code validate}, {@code commit} and {@code abort}, and the writer's {@code commit} and
 * {@code abort}. A cluster can lose an attempt after its writer's {@code commit}, so a later attempt must replace what that
 * one published.
 *
 * @param <K> the keys that it writes
 * @param <V> the values that it writes
 */
public interface OutputFormat<K, V> {
    /** Returns the directory that the job creates when it succeeds. The job is refused if it exists. */
    String directory();

    /** Runs at submission, before any work: throw to refuse the job. */
    default void validate(JobContext job) throws IOException {}

    /** Opens the output of one attempt at a task. */
    RecordWriter<K, V> open(OutputContext task) throws IOException;

    /**
     * Runs once when all tasks have succeeded, just before the output appears. If it throws, the job fails.
     *
     * @param staged a directory with all tasks' files, which is about to be renamed to {@link #directory}
     */
    default void commit(JobContext job, String staged) throws IOException {}

    /**
     * Runs once when the job has failed or was cancelled, even if that was during or after {@link #commit}. No commit
     * follows it. If a cluster kills the job's master before this has returned, it runs in the submitter.
     */
    default void abort(JobContext job) throws IOException {}
}
