package io.ringsort.hadoop.internal.yarn;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.internal.support.Uninterruptibly;
import io.ringsort.hadoop.internal.task.OwnCounters;
import io.ringsort.mapreduce.Counters;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobHandle;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.StandardCounter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A submitted job. One thread does all the talking to Hadoop, so no caller's interrupt can break into a remote call. */
final class YarnJob implements JobHandle {
    /** The collector and the shuffle keep these in Hadoop's counters, and the tasks keep the others in ours. */
    private static final List<StandardCounter> COUNTED_BY_SORT = List.of(
            StandardCounter.COMBINE_INPUT_RECORDS,
            StandardCounter.COMBINE_OUTPUT_RECORDS,
            StandardCounter.SPILLED_RECORDS);

    private static final Set<String> FOREIGN_GROUPS = Set.of("Shuffle Errors", OwnCounters.GROUP);

    private static final int EVENTS_PER_CALL = 1000;

    private static final Logger LOG = LoggerFactory.getLogger(YarnJob.class);

    private final Job job;
    private final String name;
    private final JobOutcome jobOutcome;
    private final long startNanos;
    private final Thread watcher;
    private final Semaphore cancellations = new Semaphore(0);
    private final CompletableFuture<JobResult> outcome = new CompletableFuture<>();

    private volatile double mapProgress;
    private volatile double reduceProgress;
    private volatile Counters counters = Counters.of(Map.of());

    /** Null until Hadoop has given the counts of the job after its end. Only the watcher uses it. */
    private @Nullable Counters finalCounters;

    private record Result(String name, @Nullable Counters finalCounters, Duration elapsed) implements JobResult {
        @Override
        public Counters counters() {
            if (finalCounters == null) {
                throw new IllegalStateException(
                        "job " + name + " has succeeded, but its master went before it gave the final"
                                + " counts, and no job history server has them; JobHandle.counters() has the last ones seen");
            }
            return finalCounters;
        }
    }

    private YarnJob(Job job, String name, JobOutcome jobOutcome, long startNanos, ThreadFactory threads) {
        this.job = job;
        this.name = name;
        this.jobOutcome = jobOutcome;
        this.startNanos = startNanos;
        watcher = threads.newThread(this::watch);
        watcher.setName("ringsort-" + job.getJobID());
    }

    static YarnJob watch(Job job, String name, JobOutcome jobOutcome, long startNanos, ThreadFactory threads) {
        YarnJob handle = new YarnJob(job, name, jobOutcome, startNanos, threads);
        handle.watcher.start();
        return handle;
    }

    private void watch() {
        try {
            outcome.complete(followAndCleanUp());
        } catch (JobException | CancelledException e) {
            outcome.completeExceptionally(e);
        } catch (Throwable e) {
            outcome.completeExceptionally(
                    new JobException("lost track of " + job.getJobID() + ", which may still run: " + e, e));
        }
    }

    /** A job that can no longer be reached keeps its status directory, where its master may still need the notes. */
    private JobResult followAndCleanUp() throws IOException, InterruptedException {
        StatusDirectory statusDirectory = new StatusDirectory(job.getConfiguration());
        try {
            JobStatus status = follow();
            try {
                return resultOf(status, statusDirectory);
            } finally {
                cleanUp(statusDirectory::delete);
            }
        } finally {
            cleanUp(job);
        }
    }

    /** A failure here must not hide how the job ended. */
    private void cleanUp(AutoCloseable step) {
        try {
            step.close();
        } catch (Exception e) {
            warnOfLeftovers(e);
        }
    }

    private void warnOfLeftovers(Throwable why) {
        LOG.warn("Cannot clean up after {}", job.getJobID(), why);
    }

    private JobResult resultOf(JobStatus status, StatusDirectory statusDirectory)
            throws IOException, InterruptedException {
        if (!hasCommitted(status.getState())) {
            if (status.getState() == JobStatus.State.KILLED) {
                throw new CancelledException(job.getJobID() + " was cancelled", null);
            }
            throw failure(status, statusDirectory);
        }
        mapProgress = 1;
        reduceProgress = 1;
        return new Result(name, finalCounters, Duration.ofNanos(System.nanoTime() - startNanos));
    }

    /** Also does the abort of a master that was killed outright. */
    private boolean hasCommitted(JobStatus.State state) throws IOException {
        if (state == JobStatus.State.SUCCEEDED && jobOutcome.confirmsSuccess()) {
            return true;
        }
        JobException why = new JobException("the job ended as " + state);
        boolean committed = jobOutcome.settle(why);
        if (why.getSuppressed().length > 0) {
            warnOfLeftovers(why);
        }
        return committed;
    }

    private JobStatus follow() throws IOException, InterruptedException {
        int interval = Job.getProgressPollInterval(job.getConfiguration());
        boolean reduces = job.getNumReduceTasks() > 0;
        while (true) {
            JobStatus status = job.getStatus();
            boolean started = status.getState() == JobStatus.State.RUNNING;
            if (started) {
                mapProgress = status.getMapProgress();
                reduceProgress = reduces ? status.getReduceProgress() : 0;
            }
            boolean ended = status.isJobComplete(); // read once: Hadoop's local runner changes this very object
            if (status.getState() != JobStatus.State.PREP) {
                readCounters(ended);
            }
            if (ended) {
                return status;
            }
            if (cancellations.tryAcquire(interval, MILLISECONDS)) {
                cancellations.drainPermits();
                job.killJob();
            }
        }
    }

    /** Keeps the last counts where Hadoop has none: once the master has gone, only a history server can have them. */
    private void readCounters(boolean ended) {
        try {
            org.apache.hadoop.mapreduce.Counters all = job.getCounters();
            if (all != null && (hasCountsOfTasks(all) || hasNoTasks())) {
                counters = translate(all);
                finalCounters = ended ? counters : null;
            }
        } catch (IOException e) {
            LOG.warn("Cannot read the counters of {}", job.getJobID(), e);
        }
    }

    private boolean hasNoTasks() {
        return job.getNumReduceTasks() == 0 && job.getConfiguration().getInt(MRJobConfig.NUM_MAPS, 0) == 0;
    }

    private static boolean hasCountsOfTasks(org.apache.hadoop.mapreduce.Counters all) {
        return all.getGroup(StandardCounter.class.getName()).size() > 0;
    }

    private static Counters translate(org.apache.hadoop.mapreduce.Counters all) {
        Map<String, Map<String, Long>> groups = new TreeMap<>();
        for (CounterGroup group : all) {
            if (!group.getName().startsWith("org.apache.hadoop.mapreduce.")
                    && !FOREIGN_GROUPS.contains(group.getName())) {
                for (Counter counter : group) {
                    put(groups, group.getName(), counter.getName(), counter);
                }
            }
        }
        for (StandardCounter standard : StandardCounter.values()) {
            Counter counter = COUNTED_BY_SORT.contains(standard)
                    ? all.findCounter(TaskCounter.valueOf(standard.name()))
                    : all.findCounter(StandardCounter.class.getName(), standard.name());
            put(groups, StandardCounter.class.getName(), standard.name(), counter);
        }
        return Counters.of(groups);
    }

    private static void put(Map<String, Map<String, Long>> groups, String group, String name, Counter counter) {
        groups.computeIfAbsent(group, absent -> new TreeMap<>()).put(name, counter.getValue());
    }

    /** Prefers the exception itself to Hadoop's text, which is all there is of a container that was killed. */
    private JobException failure(JobStatus status, StatusDirectory statusDirectory)
            throws IOException, InterruptedException {
        String summary = String.valueOf(status.getFailureInfo());
        Optional<JobException> filed = statusDirectory.failure(summary);
        if (filed.isPresent()) {
            return filed.get();
        }
        String ended = status.getState() == JobStatus.State.SUCCEEDED ? " ended without committing: " : " failed: ";
        return new JobException(job.getJobID() + ended + (summary.strip() + "\n" + diagnostics()).strip());
    }

    /** Returns what Hadoop knows of the attempt that made the job give up, if there was one. */
    private String diagnostics() throws IOException, InterruptedException {
        int seen = 0;
        while (true) {
            TaskCompletionEvent[] events = job.getTaskCompletionEvents(seen, EVENTS_PER_CALL);
            if (events.length == 0) {
                return "";
            }
            for (TaskCompletionEvent event : events) {
                if (event.getStatus() == TaskCompletionEvent.Status.TIPFAILED) {
                    return String.join("\n", job.getTaskDiagnostics(event.getTaskAttemptId()));
                }
            }
            seen += events.length;
        }
    }

    @Override
    public double mapProgress() {
        return mapProgress;
    }

    @Override
    public double reduceProgress() {
        return reduceProgress;
    }

    @Override
    public Counters counters() {
        return counters;
    }

    @Override
    public boolean isDone() {
        return outcome.isDone();
    }

    @Override
    public void cancel() {
        cancellations.release();
    }

    @Override
    public JobResult await() {
        Uninterruptibly.join(watcher, this::cancel);
        try {
            return outcome.join();
        } catch (CompletionException e) {
            throw (RuntimeException) requireNonNull(e.getCause());
        }
    }
}
