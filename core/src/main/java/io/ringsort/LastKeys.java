package io.ringsort;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;

/** Keeps copies of the last two keys of records that should be in order, and compares them. */
final class LastKeys {
    private static final int OUTSIDER = 2;

    private final KeySlots slots;
    private final ByteSink[] copies = {new ByteSink(), new ByteSink()};
    private long count;

    LastKeys(KeyOrder order) {
        slots = order.newSlots(OUTSIDER + 1);
    }

    /** Adds a record's key, and returns how it compares with the one before. The first comes after. */
    int add(RecordView record) {
        int slot = (int) (count++ % 2);
        copies[slot].clear(Block.TARGET_BYTES);
        copies[slot].write(record.array(), record.keyOffset(), record.keyLength());
        slots.load(slot, copies[slot].array(), 0, record.keyLength());
        return count == 1 ? 1 : slots.compare(slot, 1 - slot);
    }

    long count() {
        return count;
    }

    /** Compares another record with the key that was added last, or with the one {@code back} 1 before that. */
    int compare(RecordView outsider, int back) {
        slots.load(OUTSIDER, outsider.array(), outsider.keyOffset(), outsider.keyLength());
        return slots.compare(OUTSIDER, (int) ((count - 1 - back) % 2));
    }
}
