package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.Prefetcher;
import io.ringsort.buffer.internal.ring.RingRecord;
import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.task.Crew;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeyOrder;

/**
 * Copies a few thousand keys to the heap, loads each into a slot once, and merge-sorts them there, for one thread. The
 * more order they are in already, forwards or backwards, the fewer comparisons it makes.
 */
final class ChunkSort {
    static final int MAX_KEYS = 1 << 13;

    private static final int MAX_BYTES = 320 << 10;

    /** Merges this short are never long enough to need a check for cancellation. */
    private static final int UNCHECKED_MERGE = 128;

    /** Once one side has won this often in a row, searching for the end of its streak is likely to pay. */
    private static final int GALLOP_AFTER = 6;

    private final Entries entries;
    private final Crew crew;
    private final RingRecord record;
    private final Prefetcher prefetcher;
    private final ByteSink keys = new ByteSink();
    private final ArrivalSlots slots;
    private final int[] keyEnds;
    private final int[] sorted;
    private final int[] spare;

    ChunkSort(Segment segment, KeyOrder order, Crew crew) {
        this.crew = crew;
        entries = segment.entries();
        record = new RingRecord(entries.memory());
        prefetcher = new Prefetcher(entries.memory());
        int capacity = Math.min(MAX_KEYS, entries.count());
        slots = new ArrivalSlots(order.newSlots(capacity), capacity, segment);
        keyEnds = new int[capacity];
        sorted = new int[capacity];
        spare = new int[capacity];
    }

    /** Sorts at most {@link #MAX_KEYS} entries, or returns false if their keys are too long to be held at once. */
    boolean trySort(int from, int to) {
        crew.check();
        int count = to - from;
        if (!copyKeys(from, count)) {
            return false;
        }
        for (int i = 0, start = 0; i < count; start = keyEnds[i++] + Long.BYTES) {
            slots.load(i, keys.array(), start, keyEnds[i] - start);
            sorted[i] = i;
            spare[i] = i;
        }
        sort(spare, sorted, 0, count);
        for (int i = 0; i < count; i++) {
            entries.set(from + i, 0, slots.address(sorted[i]));
        }
        return true;
    }

    private boolean copyKeys(int from, int count) {
        keys.setLength(0);
        for (int done = 0; done < count; ) {
            int fetched = prefetcher.fetchEntries(entries, from + done, from + count, MergeSort.TYPICAL_KEY_BYTES);
            for (int i = 0; i < fetched; i++) {
                long address = prefetcher.batch[i];
                if (record.at(Entries.offsetIn(address)).keyLength() > MAX_BYTES - keys.length()) {
                    return false;
                }
                record.copyKeyTo(keys);
                keyEnds[done++] = keys.length();
                keys.writeLong(address);
            }
        }
        return true;
    }

    /** Sorts a range that both arrays hold into {@code target}. They swap roles at each level. */
    private void sort(int[] source, int[] target, int from, int to) {
        int middle = (from + to) >>> 1;
        if (middle - from > 1) {
            sort(target, source, from, middle);
        }
        if (to - middle > 1) {
            sort(target, source, middle, to);
        }
        if (to - from > UNCHECKED_MERGE) {
            crew.check();
        }
        merge(source, target, from, middle, to);
    }

    private void merge(int[] source, int[] target, int from, int middle, int to) {
        int left = from;
        int right = middle;
        int out = from;
        int leftStreak = 0;
        int rightStreak = 0;
        while (left < middle && right < to) {
            if (leftStreak == GALLOP_AFTER) {
                int count = countBefore(source, left, middle, source[right]);
                System.arraycopy(source, left, target, out, count);
                left += count;
                out += count;
                leftStreak = 0;
            } else if (rightStreak == GALLOP_AFTER) {
                int count = countBefore(source, right, to, source[left]);
                System.arraycopy(source, right, target, out, count);
                right += count;
                out += count;
                rightStreak = 0;
            } else if (slots.compare(source[left], source[right]) < 0) {
                target[out++] = source[left++];
                leftStreak++;
                rightStreak = 0;
            } else {
                target[out++] = source[right++];
                rightStreak++;
                leftStreak = 0;
            }
        }
        for (int rest = left < middle ? left : right; out < to; ) {
            target[out++] = source[rest++];
        }
    }

    /** Returns how many keys of the sorted range {@code [from, to)} come before the one in {@code slot}. */
    private int countBefore(int[] source, int from, int to, int slot) {
        int low = from;
        int high = to;
        while (low < high) {
            int probe = (low + high) >>> 1;
            if (slots.compare(source[probe], slot) < 0) {
                low = probe + 1;
            } else {
                high = probe;
            }
        }
        return low - from;
    }
}
