package io.ringsort.bench.buffer;

import io.ringsort.codec.internal.WordOrder;
import java.util.Arrays;

/**
 * A stable MSD radix sort of the heap baseline's entries. It skips bits that do not vary, sorts small buckets by
 * insertion, and loads the next word for keys that tie.
 */
final class HeapEntrySorter {
    private static final int MAX_INSERTION = 24;
    private static final int MAX_DIGIT_BITS = 12;

    private final HeapRecords records;
    private final long[] entries;
    private final long[] scratch;

    /** A stack of bucket bounds, a frame for each level of recursion. A word has room for six of the largest. */
    private final int[] bounds = new int[8 << MAX_DIGIT_BITS];

    HeapEntrySorter(HeapRecords records, long[] entries, long[] scratch) {
        this.records = records;
        this.entries = entries;
        this.scratch = scratch;
    }

    void sort(int from, int to) {
        sort(from, to, 0);
    }

    private void sort(int from, int to, int depth) {
        sortWords(from, to, 0);
        for (int start = from, end; start < to; start = end) {
            long word = entries[2 * start];
            end = start + 1;
            while (end < to && entries[2 * end] == word) {
                end++;
            }
            if (end - start > 1 && !records.isLast(word)) {
                int deeper = depth + WordOrder.BYTES_PER_WORD;
                for (int entry = start; entry < end; entry++) {
                    entries[2 * entry] = records.word((int) entries[2 * entry + 1], deeper);
                }
                sort(start, end, deeper);
            }
        }
    }

    private void sortWords(int from, int to, int frame) {
        if (to - from <= MAX_INSERTION) {
            insertionSort(from, to);
            return;
        }
        long min = entries[2 * from];
        long max = min;
        for (int entry = from + 1; entry < to; entry++) {
            min = Math.min(min, entries[2 * entry]);
            max = Math.max(max, entries[2 * entry]);
        }
        if (min == max) {
            return;
        }
        int bits = Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - bits);
        int buckets = (int) ((max - min) >>> shift) + 1;
        scatter(from, to, min, shift, buckets, frame);
        for (int bucket = 0, start = from; bucket < buckets; start = bounds[frame + bucket++]) {
            if (bounds[frame + bucket] - start > 1) {
                sortWords(start, bounds[frame + bucket], frame + buckets);
            }
        }
    }

    /** Leaves the end of each bucket in the frame. */
    private void scatter(int from, int to, long min, int shift, int buckets, int frame) {
        Arrays.fill(bounds, frame, frame + buckets, 0);
        for (int entry = from; entry < to; entry++) {
            bounds[frame + (int) ((entries[2 * entry] - min) >>> shift)]++;
        }
        for (int bucket = frame, start = from; bucket < frame + buckets; bucket++) {
            int count = bounds[bucket];
            bounds[bucket] = start;
            start += count;
        }
        for (int entry = from; entry < to; entry++) {
            long word = entries[2 * entry];
            int target = 2 * (bounds[frame + (int) ((word - min) >>> shift)]++ - from);
            scratch[target] = word;
            scratch[target + 1] = entries[2 * entry + 1];
        }
        System.arraycopy(scratch, 0, entries, 2 * from, 2 * (to - from));
    }

    private void insertionSort(int from, int to) {
        for (int entry = from + 1; entry < to; entry++) {
            long word = entries[2 * entry];
            long place = entries[2 * entry + 1];
            int hole = entry;
            for (; hole > from && entries[2 * hole - 2] > word; hole--) {
                entries[2 * hole] = entries[2 * hole - 2];
                entries[2 * hole + 1] = entries[2 * hole - 1];
            }
            entries[2 * hole] = word;
            entries[2 * hole + 1] = place;
        }
    }
}
