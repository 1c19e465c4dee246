package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.task.ScratchPool;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.WordOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Spreads a radix sort over the workers. A large range is scattered by the top digit of its words, from the entries to the
 * scratch or back, and its parts are sorted side by side; a part that fits the cache goes to a {@link RadixSort}.
 */
final class RadixSplit {
    /** Each digit is a place being written to, and all of those must stay in the cache. */
    private static final int DIGIT_BITS = 10;

    private final WordOrder order;
    private final WorkerPool workers;
    private final Supplier<TieBreaker> tieBreakers;
    private final ScratchPool<RadixSort> sorts;

    /** Entries that lie from {@code source} on, among the entries or in the scratch, with words from {@code depth}. */
    private record Part(Entries entries, int source, int size, int depth) {
        /** Returns where the entries belong once they are sorted. */
        int home() {
            return source % entries.count();
        }
    }

    RadixSplit(WordOrder order, Supplier<TieBreaker> tieBreakers, WorkerPool workers) {
        this.order = order;
        this.tieBreakers = tieBreakers;
        this.workers = workers;
        sorts = new ScratchPool<>(() -> new RadixSort(order, tieBreakers.get(), workers));
    }

    /** Sorts the entries {@code [from, to)}, which hold their keys' first words, stably and with the help of any idle threads. */
    void sort(Entries entries, int from, int to) {
        sort(new Part(entries, from, to - from, 0));
    }

    /** As {@link #sort}, for entries that hold no words yet. */
    void loadAndSort(Entries entries, int from, int to) {
        sort(new Part(entries, from, to - from, loadWords(entries, Slices.of(from, to - from, workers), 0)));
    }

    /** Leaves the heap that sorting took to others. */
    void releaseHeap() {
        sorts.clear();
    }

    /** It loops on a part that has most of the entries, so that no keys can make it recurse deeply. */
    private void sort(Part whole) {
        Part part = whole;
        while (part != null && part.size() > RadixSort.MAX_ENTRIES) {
            part = split(part);
        }
        if (part != null) {
            Part small = part;
            sorts.use(sort -> sort.sort(small.entries(), small.source(), small.home(), small.size(), small.depth()));
        }
    }

    /** Takes one step, and returns what is left to sort. */
    private @Nullable Part split(Part part) {
        Entries entries = part.entries();
        Slices slices = Slices.of(part.source(), part.size(), workers);
        long[] mins = new long[slices.count()];
        long[] maxes = new long[slices.count()];
        workers.forEach(Phase.SORT, slices.count(), slice -> measure(entries, slices, slice, mins, maxes));
        long min = mins[0];
        long max = maxes[0];
        for (int slice = 1; slice < mins.length; slice++) {
            min = Math.min(min, mins[slice]);
            max = Math.max(max, maxes[slice]);
        }
        int home = part.home();
        if (min != max) {
            int target = part.source() == home ? home + entries.count() : home;
            int[] ends = Scatter.byWord(min, max, DIGIT_BITS).run(entries, slices, target, workers);
            return sortBuckets(part, target, ends);
        }
        if (!order.isLast(min)) {
            return new Part(
                    entries,
                    part.source(),
                    part.size(),
                    loadWords(entries, slices, part.depth() + WordOrder.BYTES_PER_WORD));
        }
        if (part.source() != home) {
            workers.forEach(Phase.SORT, slices.count(), slice -> {
                int from = slices.start(slice);
                entries.copy(from, from - entries.count(), slices.end(slice) - from);
            });
        }
        return null;
    }

    private static void measure(Entries entries, Slices slices, int slice, long[] mins, long[] maxes) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = slices.start(slice), end = slices.end(slice); i < end; i++) {
            long word = entries.word(i);
            min = Math.min(min, word);
            max = Math.max(max, word);
        }
        mins[slice] = min;
        maxes[slice] = max;
    }

    /** Neighbouring small buckets make one part. Returns, unsorted, a part that has most of the entries. */
    private @Nullable Part sortBuckets(Part whole, int first, int[] ends) {
        List<Part> parts = new ArrayList<>();
        Part most = null;
        for (int digit = 0, start = first; digit < ends.length; digit++) {
            int size = ends[digit] - start;
            if (size > 0 && (digit == ends.length - 1 || ends[digit + 1] - start > RadixSort.MAX_ENTRIES / 2)) {
                Part part = new Part(whole.entries(), start, size, whole.depth());
                if (size > whole.size() / 2 && size > RadixSort.MAX_ENTRIES) {
                    most = part;
                } else {
                    parts.add(part);
                }
                start += size;
            }
        }
        workers.forEach(Phase.SORT, parts.size(), i -> sort(parts.get(i)));
        return most;
    }

    /** Loads words for keys that share {@code knownBytes}, and returns their depth. A slice that shares more is loaded again. */
    private int loadWords(Entries entries, Slices slices, int knownBytes) {
        long first = entries.address(slices.from());
        long last = entries.address(slices.from() + slices.size() - 1);
        TieBreaker[] ties = new TieBreaker[slices.count()];
        int[] stale = new int[ties.length];
        int known = knownBytes;
        for (int reach = TieBreaker.FIRST_REACH; ; reach = TieBreaker.further(reach)) {
            int from = known;
            int limit = reach;
            workers.forEach(Phase.SORT, ties.length, slice -> {
                ties[slice] = tieBreakers.get();
                ties[slice].start(from, limit, first, last);
                stale[slice] = loadSlice(entries, ties[slice], slices.start(slice), slices.end(slice));
            });
            known = Arrays.stream(ties).mapToInt(TieBreaker::depth).min().orElseThrow();
            if (known - from < reach) {
                break;
            }
        }
        int shared = known;
        workers.forEach(Phase.SORT, ties.length, slice -> {
            int end = ties[slice].depth() > shared ? slices.end(slice) : stale[slice];
            ties[slice].start(shared, 0, first, last);
            loadSlice(entries, ties[slice], slices.start(slice), end);
        });
        return shared;
    }

    /** Returns the end of the entries whose words came from too deep. */
    private int loadSlice(Entries entries, TieBreaker ties, int from, int to) {
        long[] batch = ties.batch();
        int stale = from;
        for (int start = from; start < to; start += batch.length) {
            if ((start - from) % RadixSort.MAX_ENTRIES == 0) {
                workers.check();
            }
            int count = Math.min(batch.length, to - start);
            for (int i = 0; i < count; i++) {
                batch[i] = entries.address(start + i);
            }
            ties.fetch(count, ties.depth());
            stale = ties.loadWords(count) ? start : stale;
            for (int i = 0; i < count; i++) {
                entries.set(start + i, batch[i], entries.address(start + i));
            }
        }
        return stale;
    }
}
