package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;

/** Copies a few thousand keys to the heap, loads each into a slot once, and merge-sorts them there. For one thread. */
final class ChunkSort {
    static final int MAX_KEYS = 1 << 13;

    private static final int MAX_BYTES = 256 << 10;

    /** Merges this short are never long enough to need a check for cancellation. */
    private static final int UNCHECKED_MERGE = 128;

    private final Entries entries;
    private final Crew crew;
    private final RingRecord record;
    private final ByteSink keys = new ByteSink();
    private final KeySlots slots;
    private final int[] keyEnds;
    private final int[] sorted;
    private final int[] spare;

    ChunkSort(Entries entries, KeyOrder order, Crew crew) {
        this.entries = entries;
        this.crew = crew;
        record = new RingRecord(entries.memory());
        int capacity = Math.min(MAX_KEYS, entries.count());
        slots = order.newSlots(capacity);
        keyEnds = new int[capacity];
        sorted = new int[capacity];
        spare = new int[capacity];
    }

    /** Sorts at most {@link #MAX_KEYS} entries, or returns false if their keys are too long to be held at once. */
    boolean trySort(int from, int to) {
        crew.check();
        int count = to - from;
        keys.setLength(0);
        for (int i = 0; i < count; i++) {
            if (record.at(entries.offset(from + i)).keyLength() > MAX_BYTES - keys.length()) {
                return false;
            }
            record.copyKeyTo(keys);
            keyEnds[i] = keys.length();
        }
        for (int i = 0, start = 0; i < count; start = keyEnds[i++]) {
            slots.load(i, keys.array(), start, keyEnds[i] - start);
            sorted[i] = i;
            spare[i] = i;
        }
        sort(spare, sorted, 0, count);
        int scratch = entries.count() + from;
        for (int i = 0; i < count; i++) {
            entries.set(scratch + i, 0, entries.address(from + sorted[i]));
        }
        entries.copy(scratch, from, count);
        return true;
    }

    /** Sorts a range that both arrays hold into {@code target}. They swap roles at each level. */
    private void sort(int[] source, int[] target, int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        sort(target, source, from, middle);
        sort(target, source, middle, to);
        if (to - from > UNCHECKED_MERGE) {
            crew.check();
            if (slots.compare(source[middle - 1], source[middle]) <= 0) {
                System.arraycopy(source, from, target, from, to - from);
                return;
            }
        }
        merge(source, target, from, middle, to);
    }

    private void merge(int[] source, int[] target, int from, int middle, int to) {
        int left = from;
        int right = middle;
        int out = from;
        while (left < middle && right < to) {
            int leftSlot = source[left];
            int rightSlot = source[right];
            // All ones to take the right key. The outcome is a coin toss, which a branch would mispredict.
            int takeRight = slots.compare(rightSlot, leftSlot) >> 31;
            target[out++] = leftSlot ^ ((leftSlot ^ rightSlot) & takeRight);
            left += 1 + takeRight;
            right -= takeRight;
        }
        for (int rest = left < middle ? left : right; out < to; ) {
            target[out++] = source[rest++];
        }
    }
}
