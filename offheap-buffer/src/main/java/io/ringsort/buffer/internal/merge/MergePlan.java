package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.spill.Run;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which runs to merge before the last pass. Only neighbours are merged, which keeps equal keys in order. */
final class MergePlan {
    /** The heap for the blocks of one merge's lanes. */
    static final long LANE_HEAP_BYTES = 4 << 20;

    /** Huge records may add a multiple of the largest one to the heap, so this many of the largest blocks are free. */
    private static final int FREE_BLOCKS = 3;

    /** What a lane takes however small its blocks are. */
    private static final int MIN_LANE_BYTES = 4 << 10;

    /** The runs {@code [from, to)}. */
    record Window(int from, int to) {}

    private final int[] blocks;

    /** The bytes of the runs before each one. */
    private final long[] bytesBefore;

    private final int affordableFanIn;
    private final int fanIn;

    MergePlan(List<Run> runs, int factor) {
        blocks = new int[runs.size()];
        bytesBefore = new long[runs.size() + 1];
        for (int i = 0; i < blocks.length; i++) {
            blocks[i] = Math.max(MIN_LANE_BYTES, runs.get(i).largestBlock());
            bytesBefore[i + 1] = bytesBefore[i] + runs.get(i).bytes();
        }
        int[] bySize = blocks.clone();
        Arrays.sort(bySize);
        int typical = bySize.length == 0 ? MIN_LANE_BYTES : bySize[bySize.length / 2];
        affordableFanIn = (int) (LANE_HEAP_BYTES / typical) + FREE_BLOCKS;
        fanIn = Math.min(factor, affordableFanIn);
    }

    /** Returns how many typical runs fit in the heap at once, whatever the factor. */
    int affordableFanIn() {
        return affordableFanIn;
    }

    /**
     * Returns what to merge next, or null if one pass can read all the runs. The first merge takes only as many as leaves
     * full merges after it, so that the fewest bytes are rewritten.
     */
    @Nullable
    Window next() {
        if (blocks.length > fanIn) {
            return cheapest((blocks.length - 2) % (fanIn - 1) + 2);
        }
        return isAffordable(0, blocks.length) ? null : cheapestWithHugeBlocks();
    }

    /** Returns a merge that is as wide as can be, of two runs or more. */
    Window widest() {
        return cheapest(Math.min(fanIn, blocks.length));
    }

    /**
     * Takes the first window that is within half a run of the fewest bytes. Merges of like runs then adjoin, and leave no
     * gaps that are too narrow for a later one, which would have to take in a merged run.
     */
    private Window cheapest(int count) {
        Window best = null;
        for (int from = 0; from + count <= blocks.length; from++) {
            Window window = new Window(from, from + count);
            if ((best == null || bytes(window) < bytes(best)) && isAffordable(from, from + count)) {
                best = window;
            }
        }
        return best != null
                ? firstWithin(bytes(best) + bytes(best) / (2L * count), count)
                : cheapest(Math.max(2, count * 3 / 4));
    }

    /** There must be one. */
    private Window firstWithin(long bytes, int count) {
        for (int from = 0; ; from++) {
            Window window = new Window(from, from + count);
            if (bytes(window) <= bytes && isAffordable(from, from + count)) {
                return window;
            }
        }
    }

    /** Joins runs that have huge blocks, at the fewest bytes for each that it removes. The others stay as they are. */
    private Window cheapestWithHugeBlocks() {
        int[] huge = IntStream.range(0, blocks.length)
                .filter(run -> blocks[run] > LANE_HEAP_BYTES / blocks.length)
                .toArray();
        Window best = null;
        long bestCost = Long.MAX_VALUE;
        for (int first = 0; first < huge.length; first++) {
            for (int last = first + 1; last < huge.length && isAffordable(huge[first], huge[last] + 1); last++) {
                Window window = new Window(huge[first], huge[last] + 1);
                long cost = bytes(window) / (last - first);
                if (cost < bestCost) {
                    best = window;
                    bestCost = cost;
                }
            }
        }
        return best != null ? best : cheapest(blocks.length - 1);
    }

    private long bytes(Window window) {
        return bytesBefore[window.to()] - bytesBefore[window.from()];
    }

    private boolean isAffordable(int from, int to) {
        int[] free = new int[FREE_BLOCKS];
        long heap = 0;
        for (int i = from; i < to; i++) {
            int paid = blocks[i];
            for (int slot = 0; slot < free.length; slot++) {
                int larger = Math.max(free[slot], paid);
                paid = Math.min(free[slot], paid);
                free[slot] = larger;
            }
            heap += paid;
        }
        return heap <= LANE_HEAP_BYTES;
    }
}
