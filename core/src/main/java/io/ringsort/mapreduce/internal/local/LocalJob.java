package io.ringsort.mapreduce.internal.local;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.SortStatistics;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.files.Storage;
import io.ringsort.buffer.internal.files.TempStorage;
import io.ringsort.buffer.internal.spi.EngineStatistics;
import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.mapreduce.Counters;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobHandle;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.internal.output.OutputCommitter;
import io.ringsort.mapreduce.internal.output.StagingArea;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.plan.MapSplit;
import io.ringsort.mapreduce.internal.submit.Submission;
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
    private final Cleanup leftovers = new Cleanup();
    private volatile boolean committed;

    /** When it committed. */
    private volatile long ended;

    private record Result(String name, Counters counters, Duration elapsed, Optional<SortStatistics> statistics)
            implements JobResult {}

    private LocalJob(JobPlan plan, FileStore store, Listener listener, @Nullable Storage spills) {
        this.listener = listener;
        host = new LocalHost(store, plan);
        workers = host.workers;
        settings = host.settings;
        Submission.Accepted accepted = Submission.accept(plan, host);
        submission = accepted.submission();
        inputLength = MapSplit.weight(accepted.splits());
        maps = new MapPhase(host, accepted.splits(), settings.threads());
        reduces = new ReducePhase(host, submission.reducers(), settings.threads(), listener);
        engine = submission.reducers() == 0
                ? null
                : submission
                        .engineBuilder(settings, host.new ForTask(LocalHost.NO_NUMBER))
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
        try {
            OutputCommitter committer = submission.committer(host);
            try (engine) {
                setUp(committer);
                runTasks();
            }
            maps.checkAllDone();
            reduces.checkAllDone();
            host.writeBack.await(); // the commit moves the files
            workers.beginCommit();
            committer.placeOutput(0, host.writeBack::syncAll);
            committer.markSuccess();
            ended = System.nanoTime();
            committed = true;
        } catch (Throwable e) {
            workers.fail(e);
        }
        cleanUp();
    }

    private void setUp(OutputCommitter committer) {
        StagingArea staging = committer.store() == FileStore.local() ? new StagingArea(committer) : null;
        leftovers.add(() -> {
            if (!committed) {
                committer.discard(workers.failure());
            }
            if (staging != null) {
                staging.close();
            }
        });
        leftovers.add(() -> {
            if (!committed) {
                committer.abortFormats(workers.failure());
            }
        });
        leftovers.add(host.writeBack);
        if (engine != null) {
            leftovers.add(engine);
        }
        if (staging != null) {
            staging.claim();
        }
        committer.setUpJob();
    }

    /** The job has ended either way. What fails here, on a full heap above all, {@link #await} tries again. */
    private @Nullable Throwable cleanUp() {
        try {
            leftovers.close();
            return null;
        } catch (Throwable e) {
            return e;
        }
    }

    private void runTasks() {
        AtomicReference<Submission> sampled = new AtomicReference<>();
        workers.run(1, () -> sampled.set(submission.sample(host.new ForTask(LocalHost.NO_NUMBER))));
        Submission job = requireNonNull(sampled.get());
        if (engine == null) {
            maps.write(job, listener);
            return;
        }
        try (MergedRuns merged = maps.sort(job, engine)) {
            reduces.run(job, merged);
            merged.discard();
        }
        checkRecords(engine.statistics());
    }

    private static void checkRecords(EngineStatistics sort) {
        long expected = sort.records() - sort.combineInputRecords() + sort.combineOutputRecords();
        if (sort.outputRecords() != expected) {
            throw new JobException("the reducers read " + sort.outputRecords() + " records, not " + expected);
        }
    }

    public Settings settings() {
        return settings;
    }

    /** Returns the figures of the sort so far, or null in a map-only job. */
    public @Nullable EngineStatistics statistics() {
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
        return committed ? 1 : reduces.progress();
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
        Throwable untidy = cleanUp();
        if (untidy != null) {
            System.getLogger("io.ringsort").log(System.Logger.Level.WARNING, "cannot clean up after the job", untidy);
        }
        workers.throwFailure();
        return new Result(
                submission.plan().name(),
                counters(),
                Duration.ofNanos(ended - submitted),
                Optional.ofNullable(statistics()));
    }
}
