package io.ringsort.mapreduce.internal;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.SortStatistics;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.Listener;
import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.Phase;
import io.ringsort.buffer.internal.Settings;
import io.ringsort.buffer.internal.Snapshot;
import io.ringsort.buffer.internal.Storage;
import io.ringsort.buffer.internal.TempStorage;
import io.ringsort.mapreduce.Counters;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobHandle;
import io.ringsort.mapreduce.JobResult;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A job that runs in this process. One thread drives it from phase to phase, commits and cleans up. */
public final class LocalJob implements JobHandle {
    private final long submitted = System.nanoTime();
    private final LocalHost host;
    private final Workers workers;
    private final Settings settings;
    private final Listener listener;
    private final Submission submission;
    private final long inputLength;
    private final MapPhase maps;
    private final ReducePhase reduces;
    private final @Nullable Engine engine;
    private final Thread driver;
    private volatile @Nullable JobResult result;

    private record Result(String name, Counters counters, Duration elapsed, Optional<SortStatistics> statistics)
            implements JobResult {}

    private LocalJob(JobPlan plan, FileStore store, Listener listener, @Nullable Storage spills) {
        this.listener = listener;
        host = new LocalHost(store);
        workers = host.workers;
        settings = Settings.resolve(plan.settings(), host.properties());
        Submission.Accepted accepted = Submission.accept(plan, host);
        submission = accepted.submission();
        inputLength = MapSplit.weight(accepted.splits());
        maps = new MapPhase(host, accepted.splits(), settings.threads());
        reduces = new ReducePhase(host, submission.reducers(), settings.threads(), listener);
        engine = submission.reducers() == 0
                ? null
                : submission
                        .engineBuilder(settings, host.new ForTask())
                        .listener(listener)
                        .storage(spills != null ? spills : new TempStorage(settings.tempDirs()))
                        .threadFactory(work -> workers.newThread(work, "ringsort-worker", true))
                        .open();
        driver = workers.newThread(this::drive, "ringsort-job", false);
    }

    /**
     * Checks a job, and starts it.
     *
     * @param listener hears the engine, the reducers' time as {@link Phase#REDUCE}, and the tasks of a map-only job as
     *     {@link Phase#COLLECT}
     */
    public static LocalJob submit(Job job, FileStore store, Listener listener) {
        return submit(job, store, listener, null);
    }

    /** As above, with the spills in {@code spills} instead of the temporary directories, unless that is null. */
    public static LocalJob submit(Job job, FileStore store, Listener listener, @Nullable Storage spills) {
        LocalJob local = new LocalJob(JobPlan.of(job), store, listener, spills);
        if (Thread.currentThread().isInterrupted()) {
            local.workers.cancel("the job was interrupted");
        }
        local.driver.start();
        return local;
    }

    private void drive() {
        OutputCommitter committer = submission.committer(host);
        StagingLock lock = null;
        try {
            try (engine) {
                lock = host.files() == FileStore.local() ? lock(committer) : null;
                committer.setUpJob();
                runTasks();
            }
            workers.beginCommit();
            committer.commitJob();
            Duration elapsed = Duration.ofNanos(System.nanoTime() - submitted);
            result = new Result(submission.plan().name(), counters(), elapsed, Optional.ofNullable(statistics()));
        } catch (Throwable e) {
            committer.abortJob(workers.fail(e));
        } finally {
            if (lock != null) {
                lock.close();
            }
        }
    }

    private StagingLock lock(OutputCommitter committer) {
        try {
            return StagingLock.acquire(committer.staging());
        } catch (IOException e) {
            throw committer.cannotCreate(e);
        }
    }

    private void runTasks() {
        AtomicReference<Submission> sampled = new AtomicReference<>();
        workers.run(1, () -> sampled.set(submission.sample(host.new ForTask())));
        Submission job = requireNonNull(sampled.get());
        if (engine == null) {
            maps.write(job, listener);
            return;
        }
        try (MergedRuns merged = maps.sort(job, engine)) {
            reduces.run(job, merged);
        }
    }

    public Settings settings() {
        return settings;
    }

    /** Returns the figures of the sort so far, or null in a map-only job. */
    public @Nullable Snapshot statistics() {
        return engine == null ? null : engine.statistics();
    }

    /** Returns the sum of the splits' lengths, which for files is in bytes. */
    public long inputLength() {
        return inputLength;
    }

    /** Returns the progress of the whole job, from 0 to 1. Mapping, which includes sorting, is most of it. */
    public double progress() {
        return engine == null ? mapProgress() : (2 * mapProgress() + reduceProgress()) / 3;
    }

    @Override
    public double mapProgress() {
        return maps.progress();
    }

    @Override
    public double reduceProgress() {
        return result != null ? 1 : reduces.progress();
    }

    @Override
    public Counters counters() {
        return host.counters(statistics());
    }

    @Override
    public boolean isDone() {
        return !driver.isAlive();
    }

    @Override
    public void cancel() {
        workers.cancel("the job was cancelled");
    }

    @Override
    public JobResult await() {
        if (workers.ownsCurrentThread()) {
            throw new IllegalStateException("a job's own code cannot wait for that job");
        }
        workers.join(driver);
        workers.throwFailure();
        return requireNonNull(result);
    }
}
