package io.ringsort.mapreduce.internal.base;

import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;

/**
 * Notices a group whose key has had a group before, as happens when the sort does not follow the grouping order. Each of the first
 * few groups is compared with all before it, and a later one with the last whose number was a power of two.
 */
public final class EarlierGroups {
    private static final int FIRST_FEW = 16;
    private static final int CURRENT = FIRST_FEW;

    private final KeySlots slots;
    private long count;

    public EarlierGroups(KeyOrder grouping) {
        slots = grouping.newSlots(FIRST_FEW + 1);
    }

    /** Takes the first record of the next group, and returns whether its key is seen to have returned. */
    public boolean returns(RecordView first) {
        boolean early = count < FIRST_FEW;
        slots.load(CURRENT, first.array(), first.keyOffset(), first.keyLength());
        for (int slot = 0; slot < (early ? count : 1); slot++) {
            if (slots.compare(slot, CURRENT) == 0) {
                return true;
            }
        }
        if (early || Long.bitCount(count) == 1) {
            byte[] copy = new byte[first.keyLength() + Bytes.SLACK];
            System.arraycopy(first.array(), first.keyOffset(), copy, 0, first.keyLength());
            slots.load(early ? (int) count : 0, copy, 0, first.keyLength());
        }
        count++;
        return false;
    }
}
