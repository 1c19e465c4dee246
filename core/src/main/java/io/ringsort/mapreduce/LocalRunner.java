package io.ringsort.mapreduce;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.SettingException;
import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.mapreduce.internal.local.LocalJob;
import io.ringsort.mapreduce.internal.submit.Chain;
import java.util.List;

/**
 * Runs jobs in this process, on all cores or on {@code ringsort.threads}. Each thread has at most one sort buffer.
 *
 * <p>A job is refused before any work, with a {@link JobException} for a missing input or an existing output, or a
 * {@link SettingException}. Once it has ended, in any way, it holds no thread, memory or temporary file.
 *
 * <p>Neighbouring splits share a buffer, so small files cost little. Map output stays in memory if it fits the buffers,
 * or half of them if the combiner is a reducer. The rest passes through {@code ringsort.tmpdir}. The buffers may take
 * two thirds of what the machine or container has beside the heap's limit. If they need more, they share a
 * {@code SortPool} of that size, unless {@link Job#settings} gives them one.
 */
public final class LocalRunner {
    private LocalRunner() {}

    /**
     * Runs a job on the local disk, and waits for it.
     *
     * @throws JobException if it is refused or fails
     * @throws CancelledException if this thread is interrupted
     */
    public static JobResult run(Job job) {
        return submit(job).await();
    }

    /**
     * Runs a chain of jobs on the local disk, one after another, and returns their results. A job that fails ends the
     * chain, and the outputs of those before it stay, unless they are {@linkplain Job#temporary temporary}. If any output exists, no job runs.
     */
    public static List<JobResult> run(JobDefinition definition, String... arguments) {
        List<Job> chain = List.copyOf(definition.jobs(List.of(arguments)));
        return Chain.run(chain, FileStore.local(), index -> run(chain.get(index)));
    }

    /** Checks a job and starts it on the local disk. It keeps the JVM alive until it ends. */
    public static JobHandle submit(Job job) {
        return submit(job, FileStore.local());
    }

    /** Checks a job and starts it on the paths of {@code files}. Spills still go to the local disk. */
    public static JobHandle submit(Job job, FileStore files) {
        return LocalJob.submit(job, files, new Listener() {});
    }
}
