package io.ringsort.mapreduce.internal.local;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.SortedRun;
import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import io.ringsort.mapreduce.internal.output.OutputCommitter;
import io.ringsort.mapreduce.internal.plan.MapSplit;
import io.ringsort.mapreduce.internal.submit.Submission;
import io.ringsort.mapreduce.internal.task.TaskHost;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs all map tasks of a local job. */
final class MapPhase {

    private final LocalHost host;
    private final List<MapSplit> splits;
    private final int threads;
    private final long totalWeight;
    private final AtomicInteger tasksDone = new AtomicInteger();
    private final AtomicLong weightDone = new AtomicLong();

    MapPhase(LocalHost host, List<MapSplit> splits, int threads) {
        this.host = host;
        this.splits = splits;
        this.threads = threads;
        totalWeight = MapSplit.weight(splits);
    }

    double progress() {
        return totalWeight == 0 ? 1 : (double) weightDone.get() / (double) totalWeight;
    }

    /** Runs the tasks of a map-only job. */
    void write(Submission job, Listener listener) {
        AtomicInteger next = new AtomicInteger();
        host.workers.run(Math.min(threads, splits.size()), () -> {
            for (int task; (task = next.getAndIncrement()) < splits.size(); ) {
                long start = System.nanoTime();
                runTask(job, task, null);
                listener.span(Phase.COLLECT, start, System.nanoTime());
            }
        });
    }

    /** Runs the tasks, and returns their sorted output for the caller to close. */
    MergedRuns sort(Submission job, Engine engine) {
        int mappers = Math.min(threads, splits.size());
        if (mappers == 1 && job.shuffle().combiners() == null) { // its own threads can go on to merge
            return runCancellably(() -> sortInOneBuffer(job, engine));
        }
        SplitScheduler scheduler = new SplitScheduler(splits, mappers);
        SortedMap<Integer, List<SortedRun>> runs = Collections.synchronizedSortedMap(new TreeMap<>());
        host.workers.run(mappers, () -> sortBatches(job, engine, threads / mappers, scheduler, runs));
        List<SortedRun> inInputOrder = new ArrayList<>();
        runs.values().forEach(inInputOrder::addAll);
        return runCancellably(() -> {
            try {
                return engine.merge(inInputOrder, threads);
            } catch (Throwable e) {
                throw FailureWording.at("cannot merge the map output", e);
            }
        });
    }

    /** Runs {@code step} where a cancellation can interrupt it, and closes its result if one comes too late for that. */
    private MergedRuns runCancellably(Supplier<MergedRuns> step) {
        AtomicReference<MergedRuns> merged = new AtomicReference<>();
        try {
            host.workers.run(1, () -> merged.set(step.get()));
            return requireNonNull(merged.get());
        } catch (RuntimeException e) {
            MergedRuns orphan = merged.get();
            if (orphan != null) {
                Cleanup.after(e, orphan);
            }
            throw e;
        }
    }

    private MergedRuns sortInOneBuffer(Submission job, Engine engine) {
        SortBuffer buffer = engine.openBuffer(threads);
        try {
            for (int task = 0; task < splits.size(); task++) {
                runTask(job, task, buffer.collector());
            }
            return finish(splits.size() - 1, buffer::finish);
        } catch (Throwable e) {
            Cleanup.after(e, buffer);
            throw e;
        }
    }

    /**
     * Each batch has a buffer, which the engine closes. Its last run stays in memory, so a thread takes another batch only
     * while half of its {@code sortmb} is left, or once it has had to spill anyway.
     */
    private void sortBatches(
            Submission job, Engine engine, int helpers, SplitScheduler scheduler, Map<Integer, List<SortedRun>> runs) {
        long half = (long) engine.settings().sortMb() << 19;
        long held = 0;
        for (SplitScheduler.Batch batch; held <= half && (batch = scheduler.take()) != null; ) {
            SortBuffer buffer = engine.openBuffer(helpers, held);
            int last = batch.first();
            for (int task = last; task >= 0; task = batch.next()) {
                runTask(job, task, buffer.collector());
                last = task;
            }
            boolean onDisk = buffer.hasSpilled() && scheduler.hasMore();
            runs.put(batch.first(), finish(last, () -> buffer.finishAsRuns(onDisk)));
            if (onDisk) {
                buffer.close();
            } else {
                held += buffer.heldBytes();
            }
        }
    }

    private <T> T finish(int lastTask, Supplier<T> ending) {
        try {
            return ending.get();
        } catch (Throwable e) {
            List<Split.Range> ranges = splits.get(lastTask).split().ranges();
            throw FailureWording.at(
                    "task " + OutputCommitter.taskName('m', lastTask) + " failed to sort its output, after "
                            + ranges.get(ranges.size() - 1).file(),
                    e);
        }
    }

    private void runTask(Submission job, int task, @Nullable Collector collector) {
        host.workers.check();
        MapSplit split = splits.get(task);
        TaskHost taskHost = host.new ForTask(task) {
            private long reported;

            @Override
            public void progress(double fraction) {
                long done = Math.max(reported, Math.min(split.weight(), (long) (fraction * (double) split.weight())));
                weightDone.addAndGet(done - reported);
                reported = done;
            }
        };
        job.map(split, task, LocalHost.ONLY_ATTEMPT, taskHost, collector, null).commit();
        taskHost.progress(1);
        tasksDone.incrementAndGet();
    }

    /** Counts the finished tasks, since a thread can die without recording a failure. */
    void checkAllDone() {
        if (tasksDone.get() != splits.size()) {
            throw new JobException("only " + tasksDone + " of " + splits.size() + " map tasks finished");
        }
    }
}
