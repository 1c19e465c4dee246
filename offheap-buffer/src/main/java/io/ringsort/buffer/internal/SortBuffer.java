package io.ringsort.buffer.internal;

import io.ringsort.buffer.internal.collect.FrameCollector;
import io.ringsort.buffer.internal.collect.FrameFactory;
import io.ringsort.buffer.internal.collect.Pieces;
import io.ringsort.buffer.internal.collect.RingWriter;
import io.ringsort.buffer.internal.combine.Reduction;
import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.merge.MergePasses;
import io.ringsort.buffer.internal.merge.Merges;
import io.ringsort.buffer.internal.merge.Spool;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.ring.Ring;
import io.ringsort.buffer.internal.sort.SegmentSort;
import io.ringsort.buffer.internal.sort.SortedSegment;
import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.buffer.internal.spi.EngineStatistics;
import io.ringsort.buffer.internal.spi.PieceReader;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.spill.RunStore;
import io.ringsort.buffer.internal.stats.AdviceMetrics;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.buffer.internal.table.Tables;
import io.ringsort.buffer.internal.task.Lifecycle;
import io.ringsort.buffer.internal.task.WorkerPool;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The stages of one sort, from collecting to the last merge, around one ring and on one pool of workers. */
public final class SortBuffer implements AutoCloseable {
    private static final int FINISHED = -1;

    private final SortSpec spec;
    private final LongFunction<Memory> allocator;
    private final RunStore store;
    private final Meter meter;
    private final Ledger ledger;
    private final WorkerPool workers;
    private final Lifecycle lifecycle;
    private final Merges merges;
    private final MergePasses passes;
    private final FrameFactory frames;
    private final Collector primary;

    /** Collectors that may still hold records, or {@link #FINISHED}. */
    private final AtomicInteger openCollectors = new AtomicInteger(1);

    private RingStages stages;

    /** A ring, and all that leads into it and out of it. */
    private final class RingStages {
        final Ring ring;
        final SegmentSort sort;
        final Spiller spiller;
        final @Nullable TopN topN;
        final RingWriter writer;

        RingStages(long bytes) {
            long dueRecords = Math.max(spec.limit(), TopN.MIN_SEGMENT_RECORDS);
            ring = lifecycle.adopt(new Ring(spec.settings(), bytes, dueRecords, allocator, meter));
            sort = new SegmentSort(spec.order(), spec.partitions(), spec.trailer(), ring.memory(), workers);
            spiller = new Spiller(sort, merges, passes, store, spec, ledger, workers);
            topN = spec.isLimited() ? new TopN(spec, ring, sort, spiller, ledger, newSpoolForKept()) : null;
            writer = new RingWriter(ring, topN != null ? topN : spiller, workers, meter);
        }

        private Spool newSpoolForKept() {
            long bytes = (TopN.RING_PARTS - 1) * spec.ringBytes();
            return lifecycle.own(new Spool(bytes, allocator, workers.share()::tryPin, meter));
        }

        void spillRest() {
            if (!ring.isEmpty()) {
                spiller.add(spiller.spill(ring.seal()));
                ring.releaseOldest();
            }
        }

        /** Returns the spills, and then what is left in the ring, having proved that they hold every record. */
        List<Run> takeRuns() {
            List<Run> runs = topN != null ? topN.finish() : spiller.runs();
            if (!ring.isEmpty()) {
                Run last = sort.sort(ring.seal());
                ledger.handOn(last.records());
                runs.add(last);
            }
            sort.releaseHeap();
            ledger.settle("collecting");
            return runs;
        }
    }

    /** If it throws, the caller must close {@code workers}. */
    SortBuffer(SortSpec spec, long ringBytes, Merges.Space space, RunStore store, WorkerPool workers) {
        this.spec = spec;
        this.store = store;
        this.workers = workers;
        allocator = space.allocator();
        meter = store.meter();
        ledger = new Ledger(meter);
        lifecycle = workers.lifecycle();
        Reduction reduction = spec.reduction();
        merges = new Merges(spec.order(), reduction, store, space, workers);
        passes = new MergePasses(merges, spec.settings().sortFactor(), meter);
        stages = new RingStages(ringBytes);
        Tables tables = reduction.folds() && reduction.keysAreTheirBytes()
                ? lifecycle.own(new Tables(reduction, spec.trailer(), stages.writer, allocator, ledger, meter))
                : null;
        frames = new FrameFactory(
                spec.order(),
                spec.partitioner(),
                spec.trailer(),
                tables,
                stages.topN == null ? null : stages.topN.cutoff(),
                ledger,
                meter);
        primary = openCollector(true);
        meter.forAdvice.buffers.add(1);
    }

    private Collector openCollector(boolean isOwners) {
        return new FrameCollector(
                stages.writer, frames, spec.partitions(), lifecycle, isOwners, openCollectors::decrementAndGet);
    }

    /** Returns the buffer's own collector, which finishing closes. */
    public Collector collector() {
        return primary;
    }

    /** Returns a collector for another thread, which must be closed before the buffer is finished. */
    public Collector newCollector() {
        lifecycle.checkOpen();
        Collector collector = openCollector(false);
        if (openCollectors.getAndUpdate(open -> open == FINISHED ? open : open + 1) == FINISHED) {
            throw alreadyFinished();
        }
        return collector;
    }

    /**
     * Collects an input on all of the buffer's threads, each with a reader from {@code readers}. After a failure a reader may still
     * be in a call, until the buffer has been closed.
     */
    public void collect(Supplier<PieceReader> readers) {
        if (openCollectors.get() == FINISHED) {
            throw alreadyFinished();
        }
        lifecycle.call(() -> {
            Pieces.collect(readers, stages.writer, frames, workers);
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
            boolean combines = spec.hasCombiner();
            if (combines && stages.spiller.spills() > 0) {
                stages.spillRest();
                combines = combinesInMerge();
            }
            mergeWithRing().drainTo(sink, combines);
            return this;
        });
    }

    /**
     * Ends collecting, and returns runs for {@link Engine#merge}, oldest first. Each record passes a general combiner at least once.
     *
     * @param onDisk whether they must outlive this buffer; otherwise the last may stay in its memory
     */
    public List<SortedRun> finishAsRuns(boolean onDisk) {
        return finishWith(() -> {
                    if (!onDisk && (!spec.hasCombiner() || tryCombineInMemory())) {
                        return stages.takeRuns();
                    }
                    stages.spillRest();
                    List<Run> runs = stages.takeRuns();
                    if (spec.hasCombiner() && combinesInMerge() && !runs.isEmpty()) {
                        passes.narrow(runs);
                        passes.mergeIntoOne(runs, true);
                    }
                    return runs;
                })
                .stream()
                .map(SortedRun::new)
                .toList();
    }

    /** Passes the ring through the combiner into a second one, in the memory that the first has not touched, so that a small job needs no disk. */
    private boolean tryCombineInMemory() {
        RingStages first = stages;
        long half = first.ring.fullCapacity() / 2;
        if (first.spiller.spills() > 0 || spec.settings().pool() != null || first.ring.touched() > half) {
            return false;
        }
        stages = new RingStages(half);
        if (!first.ring.isEmpty()) {
            SortedSegment sorted = first.sort.sort(first.ring.seal());
            spec.reduction()
                    .combineStored(
                            sorted.slice(0, sorted.entries().count()),
                            stages.writer.takingBlocks(spec.trailer()),
                            ledger);
        }
        stages.writer.finish();
        first.ring.close();
        return true;
    }

    /** Returns the memory that its records take. No thread may be adding any. */
    public long heldBytes() {
        return stages.ring.memory().footprint(stages.ring.touched());
    }

    public boolean hasSpilled() {
        return stages.writer.hasSpilled();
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
            stages.writer.finish();
            measureForAdvice();
            return ending.get();
        });
    }

    /** Up to half of the ring may go to a table, or to what a combiner makes of it. */
    private void measureForAdvice() {
        AdviceMetrics forAdvice = meter.forAdvice;
        forAdvice.buffers.add(-1);
        if (spec.settings().pool() == null && !spec.isLimited()) {
            boolean shared = frames.tables() != null || spec.hasCombiner();
            forAdvice.charge.add(stages.ring.totalCharge());
            forAdvice.largestNeed.raiseTo((shared ? 2 : 1) * stages.ring.totalCharge());
        }
    }

    private static IllegalStateException alreadyFinished() {
        return new IllegalStateException("the result has been asked for already, and can be read only once");
    }

    private static IllegalStateException producersOpen() {
        return new IllegalStateException("close every producer before asking for the result");
    }

    /** A lone spill has nothing to be merged with, whatever the setting. */
    private boolean combinesInMerge() {
        return stages.spiller.spills() >= Math.max(2, spec.settings().combineMinSpills());
    }

    private MergedRuns mergeWithRing() {
        List<Run> runs = stages.takeRuns();
        passes.narrow(runs);
        return new MergedRuns(runs, merges, spec, meter, workers);
    }

    /** Returns how many records the engine's buffers have been given. It is exact once they have been finished. */
    public long records() {
        return meter.records.get();
    }

    /** Returns whether the sort has failed or is closed. */
    public boolean isStopped() {
        return lifecycle.isStopped();
    }

    /** Returns the figures of the whole engine. */
    public EngineStatistics statistics() {
        return Engine.statistics(spec, meter);
    }

    @Override
    public void close() {
        workers.close();
    }
}
