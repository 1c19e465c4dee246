package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.stats.Phase;
import io.ringsort.buffer.internal.task.Crew;
import io.ringsort.buffer.internal.task.Pool;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.OpaqueOrder;
import io.ringsort.codec.internal.WordOrder;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Sorts entries by an order that can only compare two keys. A range whose keys fit the cache goes to a {@link
 * ChunkSort}; a larger one is cut into parts, which are sorted in the same way and then merged. An inconsistent order
 * gives some permutation, and loses nothing.
 *
 * <p>The entries come sorted by {@link #GUESS}. Most comparators start with the key's first field, so that leaves little
 * to do; if this one does not, it has cost a tenth. Only the comparator decides the result.
 */
final class MergeSort implements KeySort {
    /** The first eight bytes of a key, as a signed number. */
    static final WordOrder GUESS = WordOrder.LONG;

    static final int TYPICAL_KEY_BYTES = 24;

    private static final int MAX_FAN_IN = 64;

    /** What the lanes of one merge may hold if each has one of the largest records' keys. */
    private static final int MERGE_BYTES = 1 << 20;

    /** How far a cut may move to fall between unlike keys. */
    private static final int MAX_CUT_SHIFT = ChunkSort.MAX_KEYS / 16;

    private final Entries entries;
    private final KeyOrder orderThenArrival;
    private final Crew crew;
    private final boolean parallel;
    private final Pool<ChunkSort> chunks;
    private final int fanIn;

    MergeSort(Segment segment, int largestRecord, OpaqueOrder order, Crew crew) {
        this.crew = crew;
        parallel = !order.oneThread();
        entries = segment.entries();
        orderThenArrival = new OpaqueOrder(count -> new ArrivalSlots(order.newSlots(count), count, segment), false);
        chunks = new Pool<>(() -> new ChunkSort(segment, order, crew));
        fanIn = Math.max(2, Math.min(MAX_FAN_IN, MERGE_BYTES / largestRecord));
    }

    @Override
    public void sort(int from, int to) {
        boolean[] sorted = {to - from < 2};
        if (!sorted[0] && to - from <= ChunkSort.MAX_KEYS) {
            chunks.use(chunk -> sorted[0] = chunk.trySort(from, to));
        }
        if (sorted[0]) {
            return;
        }
        int[] bounds = cut(from, to);
        IntConsumer sortPart = part -> sort(bounds[part], bounds[part + 1]);
        if (parallel) {
            crew.forEach(Phase.SORT, bounds.length - 1, sortPart);
        } else {
            IntStream.range(0, bounds.length - 1).forEach(sortPart);
        }
        new PartMerge(entries, orderThenArrival, bounds, crew).run(parallel);
    }

    /** Cuts where neighbours' first bytes differ soonest, so that the parts are likely to need no merging. */
    private int[] cut(int from, int to) {
        int size = to - from;
        int wanted = size <= ChunkSort.MAX_KEYS ? Math.min(size, 8) : 1 + size / (ChunkSort.MAX_KEYS - MAX_CUT_SHIFT);
        int parts = Math.min(fanIn, wanted);
        int[] bounds = new int[parts + 1];
        bounds[0] = from;
        bounds[parts] = to;
        for (int i = 1; i < parts; i++) {
            int even = from + (int) ((long) size * i / parts);
            int best = even;
            for (int at = even + 1; at < even + Math.min(MAX_CUT_SHIFT, size / parts / 2); at++) {
                best = sharedBits(at) < sharedBits(best) ? at : best;
            }
            bounds[i] = best;
        }
        return bounds;
    }

    private int sharedBits(int index) {
        return Long.numberOfLeadingZeros(entries.word(index - 1) ^ entries.word(index));
    }
}
