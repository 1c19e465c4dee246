package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.WordOrder;
import java.util.Arrays;

/**
 * A stable most-significant-digit radix sort of entries by their key words, for one thread. It reads a key only when
 * words tie, and keeps its work on a stack of its own, so the length of keys cannot overflow the thread's.
 *
 * <p>A digit is the top bits of a word's distance from the smallest word in the range, so bits that do not vary cost
 * nothing. A range's <i>depth</i> is how many bytes into the keys its words start.
 */
final class RadixSort {
    /** Up to here, inserting costs less than clearing and summing counters. */
    private static final int MAX_INSERTION = 24;

    /** The counters fill half the first-level cache. */
    private static final int MAX_DIGIT_BITS = 12;

    /** A range that does not fit the cache is scattered over fewer places, each of which stays in it. */
    private static final int SPLIT_DIGIT_BITS = 10;

    /** Takes a range that is still to be sorted. */
    @FunctionalInterface
    interface RangeConsumer {
        void accept(int from, int to, int depth);
    }

    private final Entries entries;
    private final WordOrder order;
    private final Crew crew;
    private final TieBreaker ties;

    /** Entries for each digit, then where the next one goes, which ends up as where its bucket ends. */
    private final int[] buckets;

    /** From, to and depth of each range that is waiting. They do not overlap, and have two entries or more. */
    private int[] stack = new int[3 * 64];

    private int stackSize;

    /** The smallest and largest word of the range in hand. */
    private long min;

    private long max;

    RadixSort(Entries entries, WordOrder order, Crew crew) {
        this.entries = entries;
        this.order = order;
        this.crew = crew;
        ties = new TieBreaker(entries, order, crew);
        buckets = new int[1 << digitBits(entries.count())];
    }

    /** Turns counts into the index at which each bucket starts. */
    static void countsToStarts(int[] buckets, int length, int firstStart) {
        for (int i = 0, start = firstStart; i < length; i++) {
            int count = buckets[i];
            buckets[i] = start;
            start += count;
        }
    }

    /** Aims at one or two entries in a bucket. */
    private static int digitBits(int size) {
        return Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(size));
    }

    /** Sorts a range that fits the cache. Every pass uses the same scratch entries, which so stay in it too. */
    void sort(int from, int to, int depth) {
        int scratch = entries.count() + from;
        push(from, to, depth);
        for (int steps = 1; stackSize > 0; steps++) {
            if (steps % 256 == 0) {
                crew.check();
            }
            stackSize -= 3;
            sortOneDigit(stack[stackSize], stack[stackSize + 1], stack[stackSize + 2], scratch);
        }
    }

    private void sortOneDigit(int from, int to, int depth, int scratch) {
        if (to - from <= MAX_INSERTION) {
            insert(from, from, to, depth);
            return;
        }
        if (!measure(from, to)) {
            pushTied(from, to, depth);
            return;
        }
        int digits = distribute(from, to, scratch, digitBits(to - from));
        // Copy back. Neighbouring small buckets are inserted as one stretch: no entry moves out of its own.
        int shift = from - scratch;
        int stretch = from;
        for (int digit = 0, start = from; digit < digits; digit++) {
            int end = buckets[digit] + shift;
            if (end - start > MAX_INSERTION) {
                insert(stretch - shift, stretch, start, depth);
                entries.copy(start - shift, start, end - start);
                push(start, end, depth);
                stretch = end;
            }
            start = end;
        }
        insert(stretch - shift, stretch, to, depth);
    }

    /** Cuts a large range into smaller ones that are in order among themselves, and hands those to {@code parts}. */
    void split(int from, int to, int startDepth, RangeConsumer parts) {
        int depth = startDepth;
        while (!measure(from, to)) {
            depth = order.isLast(min) ? TieBreaker.EQUAL : ties.loadDeeperWords(from, to, depth);
            if (depth == TieBreaker.EQUAL) {
                return;
            }
        }
        int scratch = entries.count() + from;
        int digits = distribute(from, to, scratch, SPLIT_DIGIT_BITS);
        int partStart = from;
        for (int digit = 0; digit < digits; digit++) {
            int end = buckets[digit] - entries.count();
            boolean cut =
                    digit == digits - 1 || buckets[digit + 1] - entries.count() - partStart > KeySort.TASK_ENTRIES / 2;
            if (cut && end > partStart) {
                crew.check();
                entries.copy(entries.count() + partStart, partStart, end - partStart);
                parts.accept(partStart, end, depth);
                partStart = end;
            }
        }
    }

    /** Finds the smallest and largest word, and returns whether they differ. */
    private boolean measure(int from, int to) {
        long smallest = entries.word(from);
        long largest = smallest;
        for (int i = from + 1; i < to; i++) {
            long word = entries.word(i);
            smallest = Math.min(smallest, word);
            largest = Math.max(largest, word);
        }
        min = smallest;
        max = largest;
        return smallest != largest;
    }

    /** Scatters a measured range to the entries from {@code target} on, and returns the number of digits. */
    private int distribute(int from, int to, int target, int bits) {
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - bits);
        int digits = (int) ((max - min) >>> shift) + 1;
        Arrays.fill(buckets, 0, digits, 0);
        count(from, to, min, shift);
        countsToStarts(buckets, digits, target);
        for (int start = from, end; start < to; start = end) {
            end = crew.stride(start, to);
            scatter(start, end, min, shift);
        }
        return digits;
    }

    private void count(int from, int to, long base, int shift) {
        for (int i = from; i < to; i++) {
            buckets[(int) ((entries.word(i) - base) >>> shift)]++;
        }
    }

    private void scatter(int from, int to, long base, int shift) {
        for (int i = from; i < to; i++) {
            long word = entries.word(i);
            entries.set(buckets[(int) ((word - base) >>> shift)]++, word, entries.address(i));
        }
    }

    /** Fills {@code [from, to)} by inserting the entries from {@code source} on, which may be that same range. */
    private void insert(int source, int from, int to, int depth) {
        for (int i = from; i < to; i++) {
            long word = entries.word(source + i - from);
            long address = entries.address(source + i - from);
            int hole = i;
            for (long before; hole > from && (before = entries.word(hole - 1)) > word; hole--) {
                entries.set(hole, before, entries.address(hole - 1));
            }
            entries.set(hole, word, address);
        }
        if (!order.hasOneWord()) {
            pushTies(from, to, depth);
        }
    }

    private void pushTies(int from, int to, int depth) {
        for (int start = from, end; start < to - 1; start = end) {
            long word = entries.word(start);
            end = start + 1;
            while (end < to && entries.word(end) == word) {
                end++;
            }
            if (end - start > 1) {
                pushTied(start, end, depth);
            }
        }
    }

    private void pushTied(int from, int to, int depth) {
        if (!order.isLast(entries.word(from))) {
            int deeper = ties.loadDeeperWords(from, to, depth);
            if (deeper != TieBreaker.EQUAL) {
                push(from, to, deeper);
            }
        }
    }

    private void push(int from, int to, int depth) {
        if (stackSize == stack.length) {
            stack = Arrays.copyOf(stack, 2 * stackSize);
        }
        stack[stackSize] = from;
        stack[stackSize + 1] = to;
        stack[stackSize + 2] = depth;
        stackSize += 3;
    }
}
