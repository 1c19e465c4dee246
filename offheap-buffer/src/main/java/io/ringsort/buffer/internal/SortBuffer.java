package io.ringsort.buffer.internal;

import io.ringsort.buffer.internal.collect.Collector;
import io.ringsort.buffer.internal.collect.Frames;
import io.ringsort.buffer.internal.collect.PieceReader;
import io.ringsort.buffer.internal.collect.Pieces;
import io.ringsort.buffer.internal.collect.RingWriter;
import io.ringsort.buffer.internal.merge.MergePasses;
import io.ringsort.buffer.internal.merge.Merges;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.ring.Ring;
import io.ringsort.buffer.internal.sort.SegmentSort;
import io.ringsort.buffer.internal.sort.SortedSegment;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.stats.AdviceMetrics;
import io.ringsort.buffer.internal.stats.Snapshot;
import io.ringsort.buffer.internal.table.Tables;
import io.ringsort.buffer.internal.task.Lifecycle;
import io.ringsort.buffer.internal.task.WorkerPool;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The stages of one sort, from collecting to the last merge, around one ring and on one pool of workers. */
public final class SortBuffer implements AutoCloseable {
    private static final int FINISHED = -1;

    private final Engine engine;
    private final WorkerPool workers;
    private final Lifecycle lifecycle;
    private final Frames frames;
    private final Ring ring;
    private final SegmentSort sort;
    private final Merges merges;
    private final MergePasses passes;
    private final Spiller spiller;
    private final @Nullable TopN topN;
    private final RingWriter ringWriter;
    private final @Nullable Tables tables;
    private final Collector primary;

    /** The ring that has the last run. */
    private Ring held;

    /** Collectors that may still hold records, or {@link #FINISHED}. */
    private final AtomicInteger openCollectors = new AtomicInteger(1);

    /** If it throws, the caller must close {@code workers}. */
    SortBuffer(Engine engine, long ringBytes, WorkerPool workers) {
        this.engine = engine;
        this.workers = workers;
        lifecycle = workers.lifecycle();
        frames = engine.newFrames();
        merges = engine.newMerges(workers);
        passes = new MergePasses(merges, engine.settings().sortFactor(), frames.meter());
        ring = engine.newRing(ringBytes, lifecycle);
        held = ring;
        sort = new SegmentSort(frames.order(), frames.partitions(), frames.trailer(), ring.memory(), workers);

        spiller = new Spiller(sort::sort, merges, passes, engine.store(), frames, workers);
        topN = engine.isLimited()
                ? new TopN(engine.limit(), ring, sort, spiller, frames, engine.newPages(workers))
                : null;
        ringWriter = new RingWriter(ring, topN != null ? topN : spiller, workers, frames.meter());
        tables = engine.newTables(frames, ringWriter, lifecycle);
        primary = new Collector(ringWriter, frames, tables, lifecycle, true, openCollectors::decrementAndGet);
        frames.meter().forAdvice.buffers.add(1);
    }

    /** Returns the buffer's own collector, which finishing closes. */
    public Collector collector() {
        return primary;
    }

    /** Returns a collector for another thread, which must be closed before the buffer is finished. */
    public Collector newCollector() {
        lifecycle.checkOpen();
        Collector collector =
                new Collector(ringWriter, frames, tables, lifecycle, false, openCollectors::decrementAndGet);
        if (openCollectors.getAndUpdate(open -> open == FINISHED ? open : open + 1) == FINISHED) {
            throw alreadyFinished();
        }
        return collector;
    }

    /**
     * Collects an input on all of the buffer's threads, each with a reader from {@code readers}. After a
     * failure a reader may still be in a call, until the buffer has been closed.
     */
    public void collect(Supplier<PieceReader> readers) {
        if (openCollectors.get() == FINISHED) {
            throw alreadyFinished();
        }
        lifecycle.call(() -> {
            Pieces.collect(readers, ringWriter, frames, tables, workers);
            return this;
        });
    }

    /** Ends collecting, and returns the runs, of which the last stays in the ring. A general combiner skips that one. */
    public MergedRuns finish() {
        return finishWith(this::mergeWithRing);
    }

    /** Ends collecting, and gives all records to {@code sink} on this thread. Each passes a general combiner at least once. */
    public void finishInto(BlockSink sink) {
        finishWith(() -> {
            boolean combines = frames.reduction().combiner() != null;
            if (combines && spiller.spills() > 0) {
                spillRest();
                combines = combinesInMerge();
            }
            mergeWithRing().drainTo(sink, combines);
            return this;
        });
    }

    /** Ends collecting, and returns runs that belong to the engine and outlive this buffer, oldest first. */
    public List<Run> finishToDisk() {
        return finishWith(this::takeRunsOnDisk);
    }

    private List<Run> takeRunsOnDisk() {
        spillRest();
        List<Run> runs = takeRuns();
        if (frames.reduction().combiner() != null && combinesInMerge() && !runs.isEmpty()) {
            passes.narrow(runs);
            passes.mergeIntoOne(runs, true);
        }
        return List.copyOf(runs);
    }

    /**
     * As {@link #finishToDisk}, but the last run may stay in memory, and then lasts only until this buffer is closed. Each record
     * passes a general combiner at least once.
     */
    public List<Run> finishInPlace() {
        return finishWith(() -> {
            if (frames.reduction().combiner() == null) {
                return takeRuns();
            }
            boolean hasRoom = spiller.spills() == 0
                    && engine.settings().pool() == null
                    && ring.touched() <= ring.fullCapacity() / 2;
            return hasRoom ? combineInMemory() : takeRunsOnDisk();
        });
    }

    /** Passes the ring through the combiner into a second one, which has the memory that the first has not touched. */
    private List<Run> combineInMemory() {
        Ring second = engine.newRing(ring.fullCapacity() / 2, lifecycle);
        SegmentSort secondSort =
                new SegmentSort(frames.order(), frames.partitions(), frames.trailer(), second.memory(), workers);
        Spiller secondSpiller = new Spiller(secondSort::sort, merges, passes, engine.store(), frames, workers);
        RingWriter secondWriter = new RingWriter(second, secondSpiller, workers, frames.meter());
        if (!ring.isEmpty()) {
            SortedSegment sorted = sort.sort(ring.seal());
            frames.reduction()
                    .combineStored(
                            sorted.slice(0, sorted.entries().count()),
                            secondWriter.takingBlocks(frames.trailer()),
                            frames.ledger());
        }
        secondWriter.finish();
        ring.close();
        held = second;
        return withRest(secondSpiller.runs(), second, secondSort);
    }

    /** Returns the memory that its records take. No thread may be adding any. */
    public long heldBytes() {
        return held.memory().footprint(held.touched());
    }

    public boolean hasSpilled() {
        return ringWriter.hasSpilled();
    }

    private <T> T finishWith(Supplier<T> ending) {
        lifecycle.refuseCallback();
        lifecycle.checkOpen();
        if (openCollectors.get() > 1) {
            throw producersOpen();
        }
        primary.close();
        lifecycle.checkOpen();
        if (!openCollectors.compareAndSet(0, FINISHED)) {
            throw openCollectors.get() == FINISHED ? alreadyFinished() : producersOpen();
        }
        return lifecycle.call(() -> {
            ringWriter.finish();
            measureForAdvice();
            return ending.get();
        });
    }

    /** Up to half of the ring may go to a table, or to what a combiner makes of it. */
    private void measureForAdvice() {
        AdviceMetrics forAdvice = frames.meter().forAdvice;
        forAdvice.buffers.add(-1);
        if (engine.settings().pool() == null && !engine.isLimited()) {
            boolean shared = tables != null || frames.reduction().combiner() != null;
            forAdvice.charge.add(ring.totalCharge());
            forAdvice.largestNeed.raiseTo((shared ? 2 : 1) * ring.totalCharge());
        }
    }

    private static IllegalStateException alreadyFinished() {
        return new IllegalStateException("the result has been asked for already, and can be read only once");
    }

    private static IllegalStateException producersOpen() {
        return new IllegalStateException("close every producer before asking for the result");
    }

    private void spillRest() {
        if (!ring.isEmpty()) {
            spiller.add(spiller.spill(ring.seal()));
            ring.releaseOldest();
        }
    }

    /** A lone spill has nothing to be merged with, whatever the setting. */
    private boolean combinesInMerge() {
        return spiller.spills() >= Math.max(2, engine.settings().combineMinSpills());
    }

    /** Returns the spills, and then what is left in the ring, having proved that they hold every record. */
    private List<Run> takeRuns() {
        return withRest(topN != null ? topN.finish() : spiller.runs(), ring, sort);
    }

    private List<Run> withRest(List<Run> runs, Ring rest, SegmentSort restSort) {
        if (!rest.isEmpty()) {
            Run last = restSort.sort(rest.seal());
            frames.ledger().handOn(last.records());
            runs.add(last);
        }
        restSort.releaseHeap();
        frames.ledger().settle("collecting");
        return runs;
    }

    private MergedRuns mergeWithRing() {
        List<Run> runs = takeRuns();
        passes.narrow(runs);
        return new MergedRuns(runs, merges, frames, workers);
    }

    /** Returns how many records the engine's buffers have been given. It is exact once they have been finished. */
    public long records() {
        return frames.meter().records.get();
    }

    /** Returns whether the sort has failed or is closed. */
    public boolean isStopped() {
        return lifecycle.isStopped();
    }

    /** Returns the figures of the whole engine. */
    public Snapshot statistics() {
        return engine.statistics();
    }

    @Override
    public void close() {
        workers.close();
    }
}
