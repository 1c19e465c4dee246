package io.ringsort.buffer.internal.tournament;

import io.ringsort.buffer.internal.record.PartitionBlocks;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeySlots;

/** A lane of keys that only a comparator can order. All have the same code, so the comparator decides every match. */
final class ComparingLane extends Lane {
    private static final int NOT_LOADED = -1;

    private final KeySlots slots;
    private final int slot;

    /** The span whose key is in the slot. A key that is never compared is never decoded. */
    private int loaded = NOT_LOADED;

    /** @param slots are shared by the lanes of one merger, and {@code slot} is this lane's */
    ComparingLane(PartitionBlocks blocks, KeySlots slots, int slot) {
        super(blocks);
        this.slots = slots;
        this.slot = slot;
    }

    @Override
    int findSpans(int limit, ByteSink out) {
        RecordView record = new RecordView();
        int count = 0;
        int previousOffset = 0;
        int previousLength = -1;
        for (int at = bounds[0]; at < limit && count < BATCH; at = record.end()) {
            record.wrap(bytes, at);
            boolean repeats = record.keyLength() == previousLength
                    && Bytes.equalWithSlack(bytes, previousOffset, bytes, record.keyOffset(), previousLength);
            if (!repeats || !extendSpan(count, record.end())) {
                startSpan(count++, 0, record.end());
            }
            previousOffset = record.keyOffset();
            previousLength = record.keyLength();
        }
        loaded = NOT_LOADED;
        return count;
    }

    @Override
    int compare(Lane other, long code) {
        return slots.compare(loadedSlot(), ((ComparingLane) other).loadedSlot());
    }

    private int loadedSlot() {
        if (loaded != span()) {
            RecordView head = head();
            slots.load(slot, bytes, head.keyOffset(), head.keyLength());
            loaded = span();
        }
        return slot;
    }
}
