package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.guess.Keys;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import java.util.function.IntToLongFunction;

/**
 * Puts keys on the heap in a comparator's order, and equal ones in the order they arrived, whatever order it finds them
 * in. It asks about each pair of neighbours, which is all it takes if they are in order. Otherwise it merges the stretches
 * that are. An inconsistent comparator gives some permutation.
 */
final class Repair {
    /** Merges this short are never long enough to need a check for cancellation. */
    private static final int UNCHECKED_MERGE = 128;

    /** Once one side has won this often in a row, searching for the end of its streak is likely to pay. */
    private static final int GALLOP_AFTER = 6;

    private final Keys keys;
    private final KeyOrder order;
    private final WorkerPool workers;

    /** Neighbours are loaded into these in turn, so that checking keeps only two objects alive. */
    private final KeySlots pair;

    /** A slot for each key, once there is something to repair. */
    private KeySlots slots;

    private int[] spare = {};

    /** Where each stretch that is in order starts, and where the last one ends. */
    private int[] stretches = {};

    private IntToLongFunction arrival = key -> key;

    Repair(Keys keys, KeyOrder order, WorkerPool workers) {
        this.keys = keys;
        this.order = order;
        this.workers = workers;
        pair = order.newSlots(2);
        slots = pair;
    }

    /** Sorts the numbers of all the keys, and returns how many neighbours were the wrong way round. */
    int sort(int[] sorted, IntToLongFunction arrivals) {
        arrival = arrivals;
        if (stretches.length <= sorted.length) {
            stretches = new int[sorted.length + 1];
        }
        int count = findStretches(sorted);
        if (count > 1) {
            if (spare.length < sorted.length) {
                spare = new int[sorted.length];
                slots = order.newSlots(sorted.length);
            }
            for (int key = 0; key < keys.count(); key++) {
                load(slots, key, key);
            }
            System.arraycopy(sorted, 0, spare, 0, keys.count());
            mergeStretches(spare, sorted, 0, count);
        }
        return count - 1;
    }

    int compareKeys(int left, int right) {
        load(pair, 0, left);
        load(pair, 1, right);
        return pair.compare(0, 1);
    }

    private int findStretches(int[] sorted) {
        int count = 1;
        int slot = 0;
        load(pair, slot, sorted[0]);
        for (int i = 1; i < keys.count(); i++) {
            if (i % UNCHECKED_MERGE == 0) {
                workers.check();
            }
            int comparison = 0;
            if (!keys.areSame(sorted[i - 1], sorted[i])) {
                load(pair, 1 - slot, sorted[i]);
                comparison = pair.compare(slot, 1 - slot);
                slot = 1 - slot;
            }
            if (!isBefore(comparison, sorted[i - 1], sorted[i])) {
                stretches[count++] = i;
            }
        }
        stretches[count] = keys.count();
        return count;
    }

    private void load(KeySlots into, int slot, int key) {
        into.load(slot, keys.array(), keys.offset(key), keys.length(key));
    }

    private boolean isBefore(int left, int right) {
        return isBefore(slots.compare(left, right), left, right);
    }

    private boolean isBefore(int comparison, int left, int right) {
        return comparison != 0 ? comparison < 0 : arrival.applyAsLong(left) < arrival.applyAsLong(right);
    }

    /** Merges the stretches {@code [first, last)}, which both arrays hold, into {@code target}. They swap at each level. */
    private void mergeStretches(int[] source, int[] target, int first, int last) {
        int middle = (first + last) >>> 1;
        if (middle - first > 1) {
            mergeStretches(target, source, first, middle);
        }
        if (last - middle > 1) {
            mergeStretches(target, source, middle, last);
        }
        if (stretches[last] - stretches[first] > UNCHECKED_MERGE) {
            workers.check();
        }
        merge(source, target, stretches[first], stretches[middle], stretches[last]);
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
            } else if (isBefore(source[left], source[right])) {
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

    /** Returns how many keys of the sorted range {@code [from, to)} come before {@code key}. */
    private int countBefore(int[] source, int from, int to, int key) {
        int low = from;
        int high = to;
        while (low < high) {
            int probe = (low + high) >>> 1;
            if (isBefore(source[probe], key)) {
                low = probe + 1;
            } else {
                high = probe;
            }
        }
        return low - from;
    }
}
