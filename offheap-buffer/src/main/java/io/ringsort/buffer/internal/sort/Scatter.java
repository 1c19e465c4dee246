package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.task.WorkerPool;

/**
 * One stable pass of a radix sort, on all threads: each counts the digits of a slice of entries, and then moves that slice
 * to the places that the counts leave for it.
 *
 * @param ofAddress whether the digit comes from an entry's address, where its partition is, or from its word
 * @param min is subtracted first, so that bits which do not vary are not in the digit
 * @param digits how many values a digit has; a power of two
 */
record Scatter(boolean ofAddress, long min, int shift, int digits) {
    /** Returns the pass by the top bits, up to {@code bits}, of words that lie from {@code min} to {@code max}. */
    static Scatter byWord(long min, long max, int bits) {
        int varying = Long.SIZE - Long.numberOfLeadingZeros(max - min);
        return new Scatter(false, min, Math.max(0, varying - bits), 1 << Math.min(varying, bits));
    }

    /** Moves the slices' entries to those from {@code target} on, and returns where each digit's end. */
    int[] run(Entries entries, Slices slices, int target, WorkerPool workers) {
        int[][] places = new int[slices.count()][digits];
        workers.forEach(Phase.SORT, slices.count(), slice -> {
            for (int from = slices.start(slice), to; from < slices.end(slice); from = to) {
                to = workers.stride(from, slices.end(slice));
                count(entries, from, to, places[slice]);
            }
        });
        for (int digit = 0, next = target; digit < digits; digit++) {
            for (int[] ofSlice : places) {
                int count = ofSlice[digit];
                ofSlice[digit] = next;
                next += count;
            }
        }
        workers.forEach(Phase.SORT, slices.count(), slice -> {
            for (int from = slices.start(slice), to; from < slices.end(slice); from = to) {
                to = workers.stride(from, slices.end(slice));
                move(entries, from, to, places[slice]);
            }
        });
        return places[places.length - 1];
    }

    private void count(Entries entries, int from, int to, int[] counts) {
        for (int i = from; i < to; i++) {
            counts[digit(entries.word(i), entries.address(i), counts)]++;
        }
    }

    private void move(Entries entries, int from, int to, int[] places) {
        for (int i = from; i < to; i++) {
            long word = entries.word(i);
            long address = entries.address(i);
            entries.set(places[digit(word, address, places)]++, word, address);
        }
    }

    private int digit(long word, long address, int[] buckets) {
        return (int) (((ofAddress ? address : word) - min) >>> shift) & (buckets.length - 1);
    }
}
