package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.WordOrder;
import java.util.Arrays;

/**
 * Spreads a radix sort over the crew. A large range is scattered by the top digit of its words, from the entries to the
 * scratch or back, and each part becomes a task; a part that fits the cache goes to a {@link RadixSort}.
 */
final class RadixSplit implements KeySort {
    /** Each digit is a place being written to, and all of those must stay in the cache. */
    private static final int DIGIT_BITS = 10;

    private final Entries entries;
    private final WordOrder order;
    private final Crew crew;
    private final Crew.Tasks tasks;
    private final Pool<RadixSort> sorts;
    private final Pool<int[]> counters = new Pool<>(() -> new int[1 << DIGIT_BITS]);

    RadixSplit(Entries entries, WordOrder order, Pool<RadixSort> sorts, Crew crew, Crew.Tasks tasks) {
        this.entries = entries;
        this.order = order;
        this.crew = crew;
        this.tasks = tasks;
        this.sorts = sorts;
    }

    @Override
    public void sort(int from, int to) {
        sort(from, to - from, 0);
    }

    /** Sorts the range that starts at {@code source}, in the entries or in the scratch, into the entries. */
    private void sort(int source, int size, int startDepth) {
        int home = source % entries.count();
        if (size <= RadixSort.MAX_ENTRIES) {
            sorts.use(sort -> sort.sort(entries, source, home, size, startDepth));
            return;
        }
        int depth = startDepth;
        Digits digits = measure(source, source + size);
        while (digits.count() == 1 && !order.isLast(digits.min())) {
            depth = breakTie(source, source + size, depth);
            digits = measure(source, source + size);
        }
        if (digits.count() > 1) {
            split(source, source == home ? home + entries.count() : home, size, digits, depth);
        } else if (source != home) {
            entries.copy(source, home, size);
        }
    }

    /** A word's digit is the top bits of its distance from the smallest word. */
    private record Digits(long min, int shift, int count) {
        int of(long word) {
            return (int) ((word - min) >>> shift);
        }
    }

    private Digits measure(int from, int to) {
        long min = entries.word(from);
        long max = min;
        for (int i = from + 1; i < to; i++) {
            long word = entries.word(i);
            min = Math.min(min, word);
            max = Math.max(max, word);
        }
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - DIGIT_BITS);
        return new Digits(min, shift, (int) ((max - min) >>> shift) + 1);
    }

    private void split(int source, int target, int size, Digits digits, int depth) {
        counters.use(buckets -> {
            Arrays.fill(buckets, 0);
            for (int from = source, to; from < source + size; from = to) {
                to = crew.stride(from, source + size);
                count(from, to, digits, buckets);
            }
            RadixSort.countsToStarts(buckets, digits.count(), target);
            for (int from = source, to; from < source + size; from = to) {
                to = crew.stride(from, source + size);
                scatter(from, to, digits, buckets);
            }
            forkParts(target, buckets, digits.count(), depth);
        });
    }

    private void count(int from, int to, Digits digits, int[] buckets) {
        for (int i = from; i < to; i++) {
            buckets[digits.of(entries.word(i))]++;
        }
    }

    private void scatter(int from, int to, Digits digits, int[] buckets) {
        for (int i = from; i < to; i++) {
            long word = entries.word(i);
            entries.set(buckets[digits.of(word)]++, word, entries.address(i));
        }
    }

    /** Neighbouring small buckets make one part. */
    private void forkParts(int first, int[] bucketEnds, int digits, int depth) {
        for (int digit = 0, start = first; digit < digits; digit++) {
            int from = start;
            int size = bucketEnds[digit] - from;
            if (size > 0 && (digit == digits - 1 || bucketEnds[digit + 1] - from > RadixSort.MAX_ENTRIES / 2)) {
                tasks.fork(Phase.SORT, () -> sort(from, size, depth));
                start += size;
            }
        }
    }

    /** Loads deeper words, and returns their depth. */
    private int breakTie(int from, int to, int depth) {
        TieBreaker ties = new TieBreaker(entries.memory(), order);
        ties.start(depth);
        loadDeeperWords(ties, from, loadDeeperWords(ties, from, to));
        return ties.depth();
    }

    /** Returns the end of the entries whose words came from too deep. */
    private int loadDeeperWords(TieBreaker ties, int from, int to) {
        long[] batch = ties.batch();
        int stale = from;
        for (int start = from; start < to; start += batch.length) {
            if ((start - from) % RadixSort.MAX_ENTRIES == 0) {
                crew.check();
            }
            int count = Math.min(batch.length, to - start);
            for (int i = 0; i < count; i++) {
                batch[i] = entries.address(start + i);
            }
            stale = ties.loadWords(count) ? start : stale;
            for (int i = 0; i < count; i++) {
                entries.set(start + i, batch[i], entries.address(start + i));
            }
        }
        return stale;
    }
}
