package io.ringsort.mapreduce.internal.task;

import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import io.ringsort.codec.internal.WordOrder;
import io.ringsort.mapreduce.internal.plan.Shuffle;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a key's reducer in a job with a total order, by binary search among the boundaries. One thread uses it. */
final class KeyRanges {
    private final int count;
    private final KeySlots sorting;
    private final @Nullable KeySlots grouping;

    /** Decides most searches by the key's first word alone, if the order has words and groups are single keys. */
    private final @Nullable WordOrder wordOrder;

    private final long[] words;

    KeyRanges(Shuffle shuffle, List<byte[]> boundaries) {
        count = boundaries.size();
        KeyOrder order = shuffle.sortOrder();
        sorting = order.newSlots(count + 1); // the last slot is the key's
        grouping = shuffle.hasOwnGroupOrder() ? shuffle.groupOrder().newSlots(count + 1) : null;
        wordOrder = grouping == null && order instanceof WordOrder byWords ? byWords : null;
        words = new long[count];
        for (int i = 0; i < count; i++) {
            int length = boundaries.get(i).length;
            byte[] padded = Arrays.copyOf(boundaries.get(i), length + Bytes.SLACK);
            load(i, padded, 0, length);
            words[i] = wordOrder == null ? 0 : wordOrder.firstWord(padded, 0, length);
        }
    }

    private void load(int slot, byte[] bytes, int offset, int length) {
        sorting.load(slot, bytes, offset, length);
        if (grouping != null) {
            grouping.load(slot, bytes, offset, length);
        }
    }

    /** Returns the number of boundaries that the key is at or after. */
    int find(byte[] bytes, int offset, int length) {
        long word = wordOrder == null ? 0 : wordOrder.firstWord(bytes, offset, length);
        boolean loaded = false;
        int low = 0;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            boolean atOrAfter;
            if (word != words[middle]) {
                atOrAfter = Long.compareUnsigned(word, words[middle]) > 0;
            } else {
                if (!loaded) {
                    load(count, bytes, offset, length);
                    loaded = true;
                }
                // A boundary may be any key of its group, so the keys before it in that group follow it.
                atOrAfter = sorting.compare(count, middle) >= 0
                        || (grouping != null && grouping.compare(count, middle) == 0);
            }
            low = atOrAfter ? middle + 1 : low;
            high = atOrAfter ? high : middle;
        }
        return low;
    }
}
