package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockPool;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.spill.BlockReader;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.spill.Windows;
import io.ringsort.buffer.internal.tournament.Merger;
import io.ringsort.codec.internal.KeyOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One merge of some partitions of some runs, as ranges that are merged apart from one another. Nothing is read until a
 * range is.
 */
final class Merge implements Ranges {
    /**
     * Where the merge may be cut, and what is made of each range.
     *
     * @param stage what the merged records go through, on the thread that merged them
     * @param discards whether the runs' files are deleted as soon as they have been handed on
     */
    record Use(SplitPolicy splitPolicy, UnaryOperator<BlockSource> stage, boolean discards) {}

    private final List<Run> runs;
    private final KeyOrder stored;
    private final Use use;
    private final Supplier<BlockReader> readers;
    private final BlockPool pool;
    private final Windows windows;
    private final long[] ends;
    private long[] starts;
    private @Nullable RangeCutter cutter;
    private volatile boolean hasNext = true;

    /** Merges the partitions {@code [from, to)}, where {@code to} may be {@link RecordScanner#END}. */
    Merge(List<Run> runs, int from, int to, KeyOrder stored, Use use, Supplier<BlockReader> readers, BlockPool pool) {
        this.runs = runs;
        this.stored = stored;
        this.use = use;
        this.readers = readers;
        this.pool = pool;
        starts = new long[runs.size()];
        ends = new long[runs.size()];
        BlockReader blocks = readers.get();
        windows = blocks.windows();
        for (int i = 0; i < ends.length; i++) {
            Run run = runs.get(i);
            starts[i] = from == 0 ? 0 : run.startOf(from, blocks);
            ends[i] = to == RecordScanner.END ? run.end() : run.startOf(to, blocks);
        }
    }

    /** Returns about how many bytes have not been given out in ranges. */
    long bytesLeft() {
        double bytes = 0;
        for (int i = 0; i < ends.length; i++) {
            Run run = runs.get(i);
            bytes += (double) run.bytes() * (double) (ends[i] - starts[i]) / (double) Math.max(1, run.end());
        }
        return (long) bytes;
    }

    @Override
    public boolean hasNext() {
        return hasNext;
    }

    @Override
    public BlockSource next(long bytes) {
        long[] cut = null;
        if (use.splitPolicy() != SplitPolicy.NOWHERE && bytes < bytesLeft()) {
            if (cutter == null) {
                cutter = new RangeCutter(runs, starts, ends, stored, use.splitPolicy(), readers.get());
            }
            cut = cutter.next(bytes);
        }
        Range range = new Range(starts, cut == null ? ends : cut);
        starts = range.to;
        hasNext = cut != null;
        return range;
    }

    private final class Range implements BlockSource {
        private final long[] from;
        private final long[] to;
        private @Nullable BlockSource records;
        private boolean ended;

        Range(long[] from, long[] to) {
            this.from = from;
            this.to = to;
        }

        @Override
        public boolean fill(Block block) {
            if (ended) {
                return false;
            }
            if (records == null) {
                records = open();
            }
            ended = !records.fill(block);
            if (ended) {
                records = null;
            }
            return !ended;
        }

        private BlockSource open() {
            BlockReader blocks = readers.get();
            List<BlockSource> lanes = new ArrayList<>();
            for (int i = 0; i < from.length; i++) {
                if (from[i] < to[i]) {
                    lanes.add(runs.get(i).read(from[i], to[i], blocks));
                }
            }
            if (lanes.isEmpty()) {
                return block -> false;
            }
            return use.stage().apply(lanes.size() == 1 ? lanes.get(0) : new Merger(lanes, stored, pool));
        }

        @Override
        public void close() {
            for (int i = 0; i < to.length && ended && use.discards(); i++) {
                runs.get(i).discardBefore(to[i], windows);
            }
        }
    }
}
