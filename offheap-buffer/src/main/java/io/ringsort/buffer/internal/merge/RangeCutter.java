package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.spill.BlockReader;
import io.ringsort.buffer.internal.spill.Fences;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a merge into ranges of about the bytes asked for, one after another. It merges the runs' {@link Fences} until
 * those bytes have passed, takes the next fence as the cut, and finds in each run where that falls, which is between two
 * of its fences.
 *
 * <p>A cut is a position in each run, and never goes back. So the ranges hold each record exactly once, even if the
 * comparator is inconsistent.
 */
final class RangeCutter {
    private final List<Run> runs;
    private final long[] ends;
    private final SplitPolicy splitPolicy;
    private final BlockReader blocks;
    private final Fences[] fences;

    /** Slot {@code i} holds the key of run {@code i}'s next fence. The last slot is for any other. */
    private final KeySlots keys;

    private final int other;

    /** The runs that have a fence left, by that fence's place in the merge. */
    private final PriorityQueue<Integer> ahead = new PriorityQueue<>(this::compareFences);

    /** For each run, a position that is not after the next cut. */
    private final long[] passed;

    private final ByteSink lastKey = new ByteSink();
    private final Block block = new Block();
    private final RecordView record = new RecordView();

    /** Cuts the part of each run from its start to its end. */
    RangeCutter(
            List<Run> runs, long[] starts, long[] ends, KeyOrder order, SplitPolicy splitPolicy, BlockReader blocks) {
        this.runs = runs;
        this.ends = ends;
        this.splitPolicy = splitPolicy;
        this.blocks = blocks;
        other = runs.size();
        keys = order.newSlots(other + 1);
        passed = starts.clone();
        fences = new Fences[runs.size()];
        for (int run = 0; run < fences.length; run++) {
            fences[run] = new Fences(runs.get(run).fences(starts[run], blocks));
            advance(run);
        }
    }

    /** Returns each run's position at the end of the next range, or null if that is the last. */
    long @Nullable [] next(long bytes) {
        long taken = 0;
        while (!ahead.isEmpty()) {
            int run = ahead.remove();
            Fences fence = fences[run];
            int partition = fence.partition();
            taken += fence.bytesBefore();
            if (taken >= bytes && splitPolicy == SplitPolicy.KEYS) {
                lastKey.setLength(0);
                lastKey.write(
                        fence.key().array(),
                        fence.key().keyOffset(),
                        fence.key().keyLength());
            }
            passed[run] = fence.position();
            advance(run);
            if (taken >= bytes && !ahead.isEmpty() && mayCutBefore(ahead.element(), partition)) {
                return cutBefore(ahead.element());
            }
        }
        return null;
    }

    private void advance(int run) {
        Fences fence = fences[run];
        while (fence.next() && fence.position() < ends[run]) {
            if (fence.position() > passed[run]) {
                if (splitPolicy != SplitPolicy.PARTITIONS) {
                    load(run, fence.key());
                }
                ahead.add(run);
                return;
            }
        }
    }

    private void load(int slot, RecordView key) {
        keys.load(slot, key.array(), key.keyOffset(), key.keyLength());
    }

    private int compareFences(int left, int right) {
        int order = Integer.compare(fences[left].partition(), fences[right].partition());
        if (order == 0 && splitPolicy != SplitPolicy.PARTITIONS) {
            order = keys.compare(left, right);
        }
        return order != 0 ? order : Integer.compare(left, right);
    }

    /** A cut between keys, or partitions, needs every fence that has passed to be of an earlier one. */
    private boolean mayCutBefore(int run, int lastPartition) {
        if (splitPolicy == SplitPolicy.RECORDS || fences[run].partition() != lastPartition) {
            return true;
        }
        if (splitPolicy == SplitPolicy.PARTITIONS) {
            return false;
        }
        keys.load(other, lastKey.array(), 0, lastKey.length());
        return keys.compare(other, run) != 0;
    }

    private long[] cutBefore(int chosen) {
        long[] limits = ends.clone();
        for (int run : ahead) {
            limits[run] = fences[run].position();
        }
        for (int run = 0; run < passed.length; run++) {
            passed[run] =
                    run == chosen && splitPolicy == SplitPolicy.RECORDS ? limits[run] : seek(run, limits[run], chosen);
        }
        return passed.clone();
    }

    /** Returns the position of the first record of {@code run} that does not come before the chosen run's fence. */
    private long seek(int run, long limit, int chosen) {
        int partition = fences[chosen].partition();
        Run.Reader reader = runs.get(run).read(passed[run], limit, blocks);
        while (reader.fill(block)) {
            if (block.partition() >= partition) {
                boolean compares = block.partition() == partition && splitPolicy != SplitPolicy.PARTITIONS;
                int before = compares ? countBefore(chosen, splitPolicy == SplitPolicy.RECORDS && run < chosen) : 0;
                if (before < block.records()) {
                    return reader.position() + before;
                }
            }
        }
        return limit;
    }

    /** Steps through the block, but compares only every sixteenth record until it has gone too far. */
    private int countBefore(int chosen, boolean tiesComeBefore) {
        int count = 0;
        int offset = 0;
        for (int step = 16; step > 0; step /= 16) {
            while (count + step <= block.records()) {
                int end = offset;
                for (int i = 0; i < step; i++, end = record.end()) {
                    record.wrap(block.array(), end);
                }
                load(other, record);
                int order = keys.compare(other, chosen);
                if (order > 0 || (order == 0 && !tiesComeBefore)) {
                    break;
                }
                count += step;
                offset = end;
            }
        }
        return count;
    }
}
