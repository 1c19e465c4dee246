package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.combine.Combiner;
import io.ringsort.buffer.internal.combine.Reduction;
import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockPool;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.spill.DiskRun;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.spill.RunStore;
import io.ringsort.buffer.internal.spill.SpillFile;
import io.ringsort.buffer.internal.spill.SpillWriter;
import io.ringsort.buffer.internal.spill.Windows;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.buffer.internal.stats.Phase;
import io.ringsort.buffer.internal.task.CallbackLock;
import io.ringsort.buffer.internal.task.CallbackPolicy;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.KeyOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Merges runs on one worker pool's threads, within the memory bounds: decides where a merge may be cut, and how many of its
 * ranges can be open at once. It owns the mappings and the spool, and the pool's lifecycle releases them.
 */
public final class Merges {
    /** Less is read before another thread has woken. */
    private static final long MIN_SHARED_BYTES = 1 << 20;

    /** A smaller part of a run is not worth a file and a thread of its own. */
    private static final long MIN_PART_BYTES = 2 << 20;

    /** A range's ends cost each run about three blocks, so it should have many more than that from each. */
    private static final long RANGE_BYTES_PER_RUN = 16L * Block.TARGET_BYTES;

    /** What each extra thread adds to the spool, and to the heap for lanes. */
    private static final long BYTES_PER_EXTRA_THREAD = 3 << 19;

    private final MergeTools tools;
    private final Spool spool;
    private final WorkerPool workers;
    private final Meter meter;

    /**
     * The memory beside the heap that merging may use.
     *
     * @param mappedBytes how much of the files may be mapped at once
     * @param spoolBytes how much merged output may wait for its turn, on up to 8 threads
     */
    public record Space(LongFunction<Memory> allocator, long mappedBytes, long spoolBytes) {}

    public Merges(KeyOrder order, Reduction reduction, RunStore store, Space space, WorkerPool workers) {
        this.workers = workers;
        meter = store.meter();
        Windows windows = workers.lifecycle().own(new Windows(store, workers, space.mappedBytes()));
        long spoolBytes = space.spoolBytes() + BYTES_PER_EXTRA_THREAD * workers.extraThreads();
        spool = workers.lifecycle().own(new Spool(spoolBytes, space.allocator(), meter));
        tools = new MergeTools(order, reduction, store, windows, new BlockPool(), workers);
    }

    /** Returns the size of the next part of a run that {@code threads} write. Parts shrink, so that all end together. */
    public static long partBytes(long bytesLeft, int threads) {
        long bytes = Math.max(MIN_PART_BYTES, bytesLeft / (2L * threads));
        return threads == 1 || bytesLeft - bytes < MIN_PART_BYTES ? Long.MAX_VALUE : bytes;
    }

    /** Says that the last pass will read {@code runs}. */
    public void prepare(List<Run> runs) {
        tools.windows().expect(runs.size());
        meter.startLastMerge();
    }

    /** Lets go of the mappings, which a later read would make again. */
    public void rest() {
        tools.windows().close();
    }

    /** One reading of the last pass. It is used once, in one of its two ways. */
    public final class Reading {
        private final List<Run> runs;
        private final Merge merge;
        private final SplitPolicy splitPolicy;

        /** What the merged records go through on the reader's thread, because it calls users' code. */
        private final UnaryOperator<BlockSource> readersStage;

        /**
         * Reads the partitions {@code [from, to)}.
         *
         * @param to may be {@link RecordScanner#END}
         * @param stage what the merged and folded records go through, if possible on the thread that merged them
         * @param discards whether nobody will read these runs again, so that their files can go as they are passed
         */
        public Reading(
                List<Run> runs, int from, int to, UnaryOperator<BlockSource> stage, boolean discards, Ledger ledger) {
            this.runs = runs;
            UnaryOperator<BlockSource> folding =
                    merged -> stage.apply(tools.reduction().fold(merged, ledger));
            boolean readerFolds = foldsExclusively();
            splitPolicy = splitPolicy(runs, false);
            merge = new Merge(
                    tools, runs, from, to, splitPolicy, new Merge.Use(readerFolds ? same -> same : folding, discards));
            readersStage = readerFolds ? folding : same -> same;
        }

        /**
         * Returns the blocks to one reader, which must hold the {@link #lock}.
         *
         * @param readAhead whether other threads may merge while that reads
         */
        public BlockSource pull(boolean readAhead) {
            return readersStage.apply(
                    readAhead && pays(merge.bytesLeft(), runs)
                            ? new OrderedRangeReader(merge, plan(), spool, tools.blocks(), workers, Phase.MERGE)
                            : merge.next(Long.MAX_VALUE));
        }

        /** Gives every block to {@code sink}, in order, from whichever thread merged it. Users' code must need no lock. */
        public void push(BlockSink sink) {
            if (splitPolicy != SplitPolicy.NOWHERE && pays(merge.bytesLeft(), runs)) {
                new OrderedRangeWriter(merge, plan(), spool, tools.blocks(), workers, sink).run();
                return;
            }
            try (BlockSource blocks = pull(true)) {
                meter.during(Phase.MERGE, () -> blocks.drainTo(sink));
            }
        }

        /** Ranges are small enough that each thread's fits in the spool, and that no thread is left with much at the end. */
        private ReadAheadPlan plan() {
            int open = width(runs);
            long largest = Math.min(spool.capacity() / (open + 1), merge.bytesLeft() / (4L * open));
            long wanted = Math.max(MIN_SHARED_BYTES, RANGE_BYTES_PER_RUN * runs.size());
            long bytes = Math.max(Spool.PAGE_BYTES, Math.min(wanted, largest));
            return new ReadAheadPlan(bytes, open, (int) Math.min(spool.capacity() / bytes, 2L * open));
        }
    }

    /** A source from outside may block, which only its caller's thread can be interrupted out of. */
    private boolean pays(long bytes, List<Run> runs) {
        return workers.threads() > 1 && bytes >= MIN_SHARED_BYTES && areSeekable(runs);
    }

    private static boolean areSeekable(List<Run> runs) {
        for (Run run : runs) {
            if (run instanceof ExternalRun) {
                return false;
            }
        }
        return true;
    }

    /** Returns how many ranges of a merge fit in the heap at once, and have a thread. */
    private int width(List<Run> runs) {
        long rangeHeap = 3L * Block.TARGET_BYTES;
        for (Run run : runs) {
            rangeHeap += run.largestBlock();
        }
        long heap = MergePlan.LANE_HEAP_BYTES + BYTES_PER_EXTRA_THREAD * workers.extraThreads();
        return (int) Math.max(1, Math.min(workers.threads(), heap / rangeHeap));
    }

    /** @param combines whether each range goes through the general combiner */
    private SplitPolicy splitPolicy(List<Run> runs, boolean combines) {
        Combiner combiner = tools.reduction().combiner();
        if (comparesExclusively() || width(runs) == 1 || !areSeekable(runs)) {
            return SplitPolicy.NOWHERE;
        }
        if (combiner != null && (combines || !combiner.keepsKeys())) {
            return SplitPolicy.PARTITIONS;
        }
        return tools.reduction().folds() && !foldsExclusively() ? SplitPolicy.KEYS : SplitPolicy.RECORDS;
    }

    /** Returns whether the comparator serves one thread at a time. */
    public boolean comparesExclusively() {
        return workers.callbackLock(tools.order().callsUsersCode()).isExclusive();
    }

    private boolean foldsExclusively() {
        return workers.callbackLock(tools.reduction().foldsValues()).isExclusive();
    }

    /** Returns the lock for merging and folding, and for the general combiner if that {@code combines}. */
    public CallbackLock lock(boolean combines) {
        return workers.callbackLock(
                combines || tools.order().callsUsersCode() || tools.reduction().foldsValues());
    }

    /**
     * Returns whether a helper may merge for a reader that holds the {@link #lock}. It may even call the comparator, if the policy
     * allows that thread and the reader calls no users' code meanwhile.
     */
    public boolean mayMergeAhead(boolean combines) {
        return !comparesExclusively()
                || (lock(combines).policy() == CallbackPolicy.ONE_AT_A_TIME && !combines && !foldsExclusively());
    }

    /** Lets another thread read {@code source}, which calls no users' code, for a writer that must work alone. */
    public BlockSource readAhead(BlockSource source, long bytes, Phase phase) {
        return pays(bytes, List.of())
                ? new OrderedRangeReader(
                        Ranges.of(source), new ReadAheadPlan(bytes, 1, 1), spool, tools.blocks(), workers, phase)
                : source;
    }

    /** Writes {@code source} to a file, through the general combiner if it {@code combines}, and closes it. */
    public @Nullable SpillFile write(BlockSource source, long bytes, long runBytes, boolean combines, Ledger ledger) {
        try (source) {
            return SpillWriter.write(tools.store(), bytes, runBytes, writer -> {
                if (combines) {
                    tools.reduction().combineStored(source, writer, ledger);
                    return;
                }
                Block block = tools.blocks().take();
                while (source.fill(block)) {
                    writer.accept(block);
                }
                tools.blocks().give(block);
            });
        }
    }

    /** Merges runs that one pass can read into a new one, and deletes them. */
    Run mergeToDisk(List<Run> runs, boolean combines) {
        Ledger ledger = new Ledger(meter);
        SplitPolicy splitPolicy = splitPolicy(runs, combines);
        CallbackLock lock = lock(combines);
        int width = splitPolicy == SplitPolicy.NOWHERE || lock.isExclusive() ? 1 : width(runs);
        tools.windows().expect(width * runs.size());
        List<@Nullable SpillFile> parts = new ArrayList<>();
        if (width == 1) {
            lock.run(() -> parts.add(writeWhole(runs, combines, ledger)));
        } else {
            UnaryOperator<BlockSource> folding = merged -> tools.reduction().fold(merged, ledger);
            Merge merge = new Merge(tools, runs, 0, RecordScanner.END, splitPolicy, new Merge.Use(folding, false));
            writeParts(merge, width, combines, ledger, parts);
        }
        Run merged = new DiskRun(tools.store(), MergePasses.passes(runs) + 1, parts.toArray(new SpillFile[0]));
        runs.forEach(run -> ledger.take(run.records()));
        ledger.handOn(merged.records());
        ledger.settle("a merge pass");
        discard(runs);
        return merged;
    }

    private @Nullable SpillFile writeWhole(List<Run> runs, boolean combines, Ledger ledger) {
        Reading reading = new Reading(runs, 0, RecordScanner.END, same -> same, false, ledger);
        long bytes = reading.merge.bytesLeft();
        return write(reading.pull(mayMergeAhead(combines)), bytes, bytes, combines, ledger);
    }

    /** Has up to {@code width} threads write a range each, again and again, and adds their files to {@code parts} in order. */
    private void writeParts(Merge merge, int width, boolean combines, Ledger ledger, List<@Nullable SpillFile> parts) {
        long runBytes = merge.bytesLeft();
        workers.forEach(Phase.MERGE, (int) Math.min(width, 1 + runBytes / MIN_PART_BYTES), thread -> {
            while (true) {
                BlockSource range;
                long bytes;
                int part;
                synchronized (parts) {
                    if (!merge.hasNext()) {
                        return;
                    }
                    long left = merge.bytesLeft();
                    range = merge.next(partBytes(left, width));
                    bytes = left - merge.bytesLeft();
                    part = parts.size();
                    parts.add(null);
                }
                SpillFile file = write(range, bytes, runBytes, combines, ledger);
                synchronized (parts) {
                    parts.set(part, file);
                }
            }
        });
    }

    /** Deletes runs side by side, since giving a large file's pages back takes the kernel a while. */
    public void discard(List<Run> runs) {
        workers.forEach(
                Phase.MERGE,
                runs.size(),
                i -> runs.get(i).discardBefore(runs.get(i).end(), tools.windows()));
    }
}
