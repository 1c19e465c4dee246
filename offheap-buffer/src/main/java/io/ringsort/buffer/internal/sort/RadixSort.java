package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.Prefetcher;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.WordOrder;
import java.util.Arrays;

/**
 * Sorts a cache-sized range of entries by their key words, stably, on one thread. It reads a key only when words tie,
 * and keeps its work on a stack of its own, so the length of keys cannot overflow the thread's.
 *
 * <p>The entries are copied to the heap and stay put; what moves is an int for each. A round orders a group by the top
 * bits of its words' distance from the smallest, so bits that do not vary cost nothing. It takes two digits at once, low
 * one first, which has no branch to mispredict. Items that share both digits are the next round's groups.
 *
 * <pre>
 * an item   | high digit: up to 9 | low digit: up to 9 | index of the entry: 14 |
 * </pre>
 *
 * A group's <i>depth</i> is how many bytes into the keys its words start.
 */
final class RadixSort {
    private static final int INDEX_BITS = 14;

    static final int MAX_ENTRIES = 1 << INDEX_BITS;

    private static final int INDEX_MASK = MAX_ENTRIES - 1;
    private static final int MAX_DIGIT_BITS = (Integer.SIZE - INDEX_BITS) / 2;

    /** Up to here, inserting costs less than clearing and summing counters. */
    private static final int MAX_INSERTION = 20;

    private final WordOrder order;
    private final WorkerPool workers;
    private final TieBreaker ties;
    private long[] words = {};
    private long[] addresses = {};
    private int[] items = {};
    private int[] spare = {};
    private final int[] lowBuckets = new int[1 << MAX_DIGIT_BITS];
    private final int[] highBuckets = new int[1 << MAX_DIGIT_BITS];

    /** From, to and depth of each group that is waiting. They do not overlap, and have two items or more. */
    private int[] stack = new int[3 * 64];

    private int stackSize;

    /** From, to and depth of groups whose words tie. They wait for one another, so that their cache misses overlap. */
    private final int[] tied = new int[3 * Prefetcher.BATCH];

    private int tiedSize;
    private int tiedItems;
    private int deepestTie;

    RadixSort(WordOrder order, TieBreaker ties, WorkerPool workers) {
        this.order = order;
        this.workers = workers;
        this.ties = ties;
    }

    /** Turns counts into the index at which each bucket starts. */
    private static void countsToStarts(int[] buckets, int length, int firstStart) {
        for (int i = 0, start = firstStart; i < length; i++) {
            int count = buckets[i];
            buckets[i] = start;
            start += count;
        }
    }

    /** Sorts the {@code size} entries from {@code source} on into those from {@code target} on. */
    void sort(Entries entries, int source, int target, int size, int depth) {
        if (size > items.length) {
            allocate(Math.min(MAX_ENTRIES, entries.count()));
        }
        load(entries, source, size);
        push(0, size, depth);
        for (int unchecked = 0; stackSize > 0; ) {
            stackSize -= 3;
            unchecked += stack[stackSize + 1] - stack[stackSize];
            if (unchecked > 4 * MAX_ENTRIES) {
                workers.check();
                unchecked = 0;
            }
            sortGroup(stack[stackSize], stack[stackSize + 1], stack[stackSize + 2]);
            if (stackSize == 0) {
                breakTies();
            }
        }
        store(entries, target, size);
    }

    private void allocate(int capacity) {
        words = new long[capacity];
        addresses = new long[capacity];
        items = new int[capacity];
        spare = new int[capacity];
    }

    private void load(Entries entries, int source, int size) {
        for (int i = 0; i < size; i++) {
            words[i] = entries.word(source + i);
            addresses[i] = entries.address(source + i);
            items[i] = i;
        }
    }

    private void store(Entries entries, int target, int size) {
        for (int i = 0; i < size; i++) {
            entries.set(target + i, wordAt(i), addresses[items[i] & INDEX_MASK]);
        }
    }

    private long wordAt(int position) {
        return words[items[position] & INDEX_MASK];
    }

    private void sortGroup(int from, int to, int depth) {
        if (to - from <= MAX_INSERTION) {
            insert(from, to, depth);
            return;
        }
        long min = wordAt(from);
        long max = min;
        for (int i = from + 1; i < to; i++) {
            min = Math.min(min, wordAt(i));
            max = Math.max(max, wordAt(i));
        }
        if (min == max) {
            addTie(from, to, depth);
            return;
        }
        int bits = Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        label(from, to, min, Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - 2 * bits), bits);
        scatter(items, spare, from, to, lowBuckets, INDEX_BITS, bits);
        scatter(spare, items, from, to, highBuckets, INDEX_BITS + bits, bits);
        pushGroups(from, to, depth);
    }

    /** Gives each item its digits, and counts them. */
    private void label(int from, int to, long min, int shift, int bits) {
        int mask = (1 << bits) - 1;
        Arrays.fill(lowBuckets, 0, mask + 1, 0);
        Arrays.fill(highBuckets, 0, mask + 1, 0);
        for (int i = from; i < to; i++) {
            int index = items[i] & INDEX_MASK;
            int digits = (int) ((words[index] - min) >>> shift);
            items[i] = digits << INDEX_BITS | index;
            lowBuckets[digits & mask]++;
            highBuckets[digits >>> bits]++;
        }
    }

    private static void scatter(int[] source, int[] target, int from, int to, int[] buckets, int shift, int bits) {
        int mask = (1 << bits) - 1;
        countsToStarts(buckets, mask + 1, from);
        for (int i = from; i < to; i++) {
            int item = source[i];
            target[buckets[(item >>> shift) & mask]++] = item;
        }
    }

    private void pushGroups(int from, int to, int depth) {
        for (int end = from + 1; end < to; end++) {
            int digits = items[end - 1] >>> INDEX_BITS;
            if (items[end] >>> INDEX_BITS == digits) {
                int start = end - 1;
                do {
                    end++;
                } while (end < to && items[end] >>> INDEX_BITS == digits);
                push(start, end, depth);
            }
        }
    }

    private void insert(int from, int to, int depth) {
        for (int i = from + 1; i < to; i++) {
            int item = items[i];
            long word = wordAt(i);
            int hole = i;
            for (; hole > from && wordAt(hole - 1) > word; hole--) {
                items[hole] = items[hole - 1];
            }
            items[hole] = item;
        }
        if (order.hasOneWord()) {
            return;
        }
        for (int start = from, end; start < to - 1; start = end) {
            end = start + 1;
            while (end < to && wordAt(end) == wordAt(start)) {
                end++;
            }
            if (end - start > 1) {
                addTie(start, end, depth);
            }
        }
    }

    private void addTie(int from, int to, int depth) {
        if (order.isLast(wordAt(from))) {
            return;
        }
        if (to - from > Prefetcher.BATCH / 2) {
            breakTie(from, to, depth, false);
            return;
        }
        if (tiedItems + to - from > Prefetcher.BATCH) {
            breakTies();
        }
        tied[tiedSize++] = from;
        tied[tiedSize++] = to;
        tied[tiedSize++] = depth;
        tiedItems += to - from;
        deepestTie = Math.max(deepestTie, depth);
    }

    private void breakTies() {
        long[] batch = ties.batch();
        for (int group = 0, count = 0; group < tiedSize; group += 3) {
            for (int i = tied[group]; i < tied[group + 1]; i++) {
                batch[count++] = addresses[items[i] & INDEX_MASK];
            }
        }
        ties.fetch(tiedItems, deepestTie + WordOrder.BYTES_PER_WORD);
        for (int group = 0; group < tiedSize; group += 3) {
            breakTie(tied[group], tied[group + 1], tied[group + 2], true);
        }
        tiedSize = 0;
        tiedItems = 0;
        deepestTie = 0;
    }

    private void breakTie(int from, int to, int depth, boolean fetched) {
        long first = addresses[items[from] & INDEX_MASK];
        long last = addresses[items[to - 1] & INDEX_MASK];
        int known = depth + WordOrder.BYTES_PER_WORD;
        for (int reach = TieBreaker.FIRST_REACH; ; reach = TieBreaker.further(reach)) {
            ties.start(known, reach, first, last);
            int stale = loadDeeperWords(from, to, fetched);
            if (ties.depth() - known < reach) {
                loadDeeperWords(from, stale, fetched);
                push(from, to, ties.depth());
                return;
            }
            known = ties.depth();
            workers.check();
        }
    }

    /** Returns the end of the items whose words came from too deep. */
    private int loadDeeperWords(int from, int to, boolean fetched) {
        long[] batch = ties.batch();
        int stale = from;
        for (int start = from; start < to; start += batch.length) {
            int count = Math.min(batch.length, to - start);
            for (int i = 0; i < count; i++) {
                batch[i] = addresses[items[start + i] & INDEX_MASK];
            }
            if (!fetched) {
                ties.fetch(count, ties.depth());
            }
            stale = ties.loadWords(count) ? start : stale;
            for (int i = 0; i < count; i++) {
                words[items[start + i] & INDEX_MASK] = batch[i];
            }
        }
        return stale;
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
