package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.record.PartitionBlocks;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeySlots;

/** A lane of keys that only a comparator can order. A span is one record, and every match is a tie. */
final class OpaqueLane extends Lane {
    private final KeySlots slots;
    private final int slot;

    OpaqueLane(PartitionBlocks blocks, KeySlots slots, int slot) {
        super(blocks);
        this.slots = slots;
        this.slot = slot;
    }

    @Override
    int findSpans(int limit, ByteSink out) {
        RecordView record = new RecordView();
        int count = 0;
        for (int at = bounds[0]; at < limit && count < BATCH; at = record.end()) {
            record.wrap(bytes, at);
            startSpan(count++, 0, record.end());
        }
        return count;
    }

    @Override
    long advance(ByteSink out) {
        long code = super.advance(out);
        if (code != DRAINED) {
            RecordView record = head();
            slots.load(slot, bytes, record.keyOffset(), record.keyLength());
        }
        return code;
    }

    @Override
    int compare(Lane other, long code) {
        return slots.compare(slot, ((OpaqueLane) other).slot);
    }
}
