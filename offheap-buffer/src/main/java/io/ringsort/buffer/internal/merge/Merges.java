package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.combine.Reduction;
import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockPool;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.SortKeyLayer;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.spill.BlockReader;
import io.ringsort.buffer.internal.spill.DiskRun;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.spill.RunStore;
import io.ringsort.buffer.internal.spill.SpillFile;
import io.ringsort.buffer.internal.spill.SpillWriter;
import io.ringsort.buffer.internal.spill.Windows;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.buffer.internal.task.CallbackLock;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.KeyOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Merges runs on one worker pool's threads, as far as the {@link MergePolicy} allows. It owns the mappings and the spool, and the
 * pool's lifecycle releases them.
 */
public final class Merges {
    /** Less is read before another thread has woken. */
    private static final long MIN_SHARED_BYTES = 1 << 20;

    /** A smaller part of a run is not worth a file and a thread of its own. */
    private static final long MIN_PART_BYTES = 2 << 20;

    /** A range's ends cost each run about three blocks, so it should have many more than that from each. */
    private static final long RANGE_BYTES_PER_RUN = 16L * Block.TARGET_BYTES;

    private final KeyOrder order;
    private final Reduction reduction;
    private final RunStore store;
    private final MergePolicy policy;
    private final Windows windows;
    private final BlockPool blocks = new BlockPool();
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
        this.order = order;
        this.reduction = reduction;
        this.store = store;
        this.workers = workers;
        policy = new MergePolicy(order, reduction, workers);
        meter = store.meter();
        windows = workers.lifecycle().own(new Windows(store, workers, space.mappedBytes()));
        long spoolBytes = space.spoolBytes() + MergePolicy.BYTES_PER_EXTRA_THREAD * workers.extraThreads();
        spool = workers.lifecycle().own(new Spool(spoolBytes, space.allocator(), null, meter));
    }

    /** Returns in how many files, up to {@code most}, a run of about {@code bytes} is written. */
    public static int parts(long bytes, int most) {
        return (int) Math.max(1, Math.min(most, bytes / MIN_PART_BYTES));
    }

    /** Says that the last pass will read {@code runs}. */
    public void prepare(List<Run> runs) {
        windows.expect(runs.size());
        meter.startLastMerge();
    }

    /** Lets go of the mappings, which a later read would make again. */
    public void rest() {
        windows.close();
    }

    /** One reading of the last pass. It is used once, in one of its three ways. */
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
            UnaryOperator<BlockSource> folding = merged -> stage.apply(reduction.fold(merged, ledger));
            boolean readerFolds = policy.foldsExclusively();
            splitPolicy = policy.split(runs, false);
            merge = newMerge(
                    runs,
                    from,
                    to,
                    new Merge.Use(splitPolicy, checked(readerFolds ? same -> same : folding), discards));
            readersStage = readerFolds ? folding : same -> same;
        }

        /**
         * Returns the blocks to a reader that holds the {@link #lock} for each, and runs code of its own between them.
         *
         * @param readAhead whether other threads may merge meanwhile, which they do only if that calls no exclusive comparator
         */
        public BlockSource pull(boolean readAhead) {
            return open(readAhead && !policy.comparesExclusively());
        }

        /** Returns the blocks to a reader that holds the {@link #lock} throughout, and may pass them to the general combiner. */
        public BlockSource pullLocked(boolean combines) {
            return open(policy.mayMergeAhead(combines));
        }

        private BlockSource open(boolean readAhead) {
            return readersStage.apply(
                    readAhead && isWorthSharing(merge.bytesLeft()) && !MergePolicy.hasExternal(runs)
                            ? new OrderedRangeReader(merge, plan(), spool, blocks, workers, Phase.MERGE)
                            : merge.next(Long.MAX_VALUE));
        }

        /** Gives every block to {@code sink}, in order, from whichever thread merged it. Users' code must need no lock. */
        public void push(BlockSink sink) {
            if (splitPolicy != SplitPolicy.NOWHERE && isWorthSharing(merge.bytesLeft())) {
                new OrderedRangeWriter(merge, plan(), spool, blocks, workers, sink).run();
                return;
            }
            try (BlockSource source = open(true)) {
                meter.during(Phase.MERGE, () -> source.drainTo(sink));
            }
        }

        /** Ranges are small enough that each thread's fits in the spool, and that no thread is left with much at the end. */
        private ReadAheadPlan plan() {
            int open = policy.width(runs);
            long largest = Math.min(spool.capacity() / (open + 1), merge.bytesLeft() / (4L * open));
            long wanted = Math.max(MIN_SHARED_BYTES, RANGE_BYTES_PER_RUN * runs.size());
            long bytes = Math.max(PendingRange.PORTION_BYTES, Math.min(wanted, largest));
            return new ReadAheadPlan(bytes, open, (int) Math.min(spool.capacity() / bytes, 2L * open));
        }
    }

    private boolean isWorthSharing(long bytes) {
        return workers.threads() > 1 && bytes >= MIN_SHARED_BYTES;
    }

    /** Returns the lock for merging and folding, and for the general combiner if that {@code combines}. */
    public CallbackLock lock(boolean combines) {
        return policy.lock(combines);
    }

    private Merge newMerge(List<Run> runs, int from, int to, Merge.Use use) {
        return new Merge(
                runs,
                from,
                to,
                SortKeyLayer.stored(order),
                use,
                () -> new BlockReader(store.newCodec(), windows),
                blocks);
    }

    /** The check comes before the stage, since a fold may read one group for a long time. */
    private UnaryOperator<BlockSource> checked(UnaryOperator<BlockSource> stage) {
        return merged -> stage.apply(block -> {
            workers.check();
            return merged.fill(block);
        });
    }

    /** Lets another thread read {@code source}, which calls no users' code, for a spill that must work alone. */
    public BlockSource readAhead(BlockSource source, long bytes) {
        return isWorthSharing(bytes)
                ? new OrderedRangeReader(
                        Ranges.of(source), new ReadAheadPlan(bytes, 1, 1), spool, blocks, workers, Phase.SPILL)
                : source;
    }

    /** Writes {@code source} to a file, through the general combiner if it {@code combines}, and closes it. */
    public @Nullable SpillFile write(BlockSource source, long bytes, long runBytes, boolean combines, Ledger ledger) {
        try (source) {
            return SpillWriter.write(store, bytes, runBytes, writer -> {
                if (combines) {
                    reduction.combineStored(source, writer, ledger);
                    return;
                }
                Block block = blocks.take();
                while (source.fill(block)) {
                    writer.accept(block);
                }
                blocks.give(block);
            });
        }
    }

    /** Merges runs that one pass can read into a new one, and deletes them. */
    Run mergeToDisk(List<Run> runs, boolean combines) {
        Ledger ledger = new Ledger(meter);
        SplitPolicy splitPolicy = policy.split(runs, combines);
        CallbackLock lock = lock(combines);
        int width = splitPolicy == SplitPolicy.NOWHERE || lock.isExclusive() ? 1 : policy.width(runs);
        windows.expect(width * runs.size());
        @Nullable SpillFile[] parts = new SpillFile[width];
        if (width == 1) {
            lock.run(() -> parts[0] = writeWhole(runs, combines, ledger));
        } else {
            Merge.Use use = new Merge.Use(splitPolicy, checked(merged -> reduction.fold(merged, ledger)), false);
            writeParts(newMerge(runs, 0, RecordScanner.END, use), combines, ledger, parts);
        }
        Run merged = new DiskRun(store, MergePasses.passes(runs) + 1, parts);
        runs.forEach(run -> ledger.take(run.records()));
        ledger.handOn(merged.records());
        ledger.settle("a merge pass");
        discard(runs);
        return merged;
    }

    private @Nullable SpillFile writeWhole(List<Run> runs, boolean combines, Ledger ledger) {
        Reading reading = new Reading(runs, 0, RecordScanner.END, same -> same, false, ledger);
        long bytes = reading.merge.bytesLeft();
        return write(reading.pullLocked(combines), bytes, bytes, combines, ledger);
    }

    /** Cuts a merge into even ranges, no more than there are {@code parts}, and writes them side by side. */
    private void writeParts(Merge merge, boolean combines, Ledger ledger, @Nullable SpillFile[] parts) {
        long runBytes = merge.bytesLeft();
        List<BlockSource> ranges = new ArrayList<>();
        long[] sizes = new long[parts(runBytes, parts.length)];
        for (int i = 0; merge.hasNext(); i++) {
            long left = merge.bytesLeft();
            ranges.add(merge.next(left / (sizes.length - i)));
            sizes[i] = left - merge.bytesLeft();
        }
        workers.forEach(
                Phase.MERGE, ranges.size(), i -> parts[i] = write(ranges.get(i), sizes[i], runBytes, combines, ledger));
    }

    /** Deletes runs side by side, since giving a large file's pages back takes the kernel a while. */
    public void discard(List<Run> runs) {
        workers.forEach(
                Phase.MERGE,
                runs.size(),
                i -> runs.get(i).discardBefore(runs.get(i).end(), windows));
    }
}
