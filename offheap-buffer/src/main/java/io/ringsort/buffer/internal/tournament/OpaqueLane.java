package io.ringsort.buffer.internal.tournament;

import io.ringsort.buffer.internal.record.PartitionBlocks;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeySlots;

/** One source of an {@link OpaqueMerger}: a place in a block, which can go back for as long as the block stays. */
final class OpaqueLane {
    final PartitionBlocks blocks;

    /** The next record, unless the lane {@link #isEmpty}. */
    final RecordView head = new RecordView();

    /** The head's guessed sort key, while the guess plays the matches. */
    final ByteSink sortKey = new ByteSink(0);

    private final KeySlots slots;
    private final int slot;
    private boolean loaded;
    private byte[] bytes = {};
    private int position;
    private int limit;
    private int mark;

    OpaqueLane(PartitionBlocks blocks, KeySlots slots, int slot) {
        this.blocks = blocks;
        this.slots = slots;
        this.slot = slot;
    }

    /** Moves to the partition's next block, or stays empty if there is none. */
    void nextBlock() {
        limit = blocks.nextBlock() ? blocks.block().length() : 0;
        bytes = blocks.block().array();
        moveTo(0);
    }

    boolean isEmpty() {
        return position == limit;
    }

    void mark() {
        mark = position;
    }

    void returnToMark() {
        moveTo(mark);
    }

    private void moveTo(int start) {
        position = start;
        loaded = false;
        if (start < limit) {
            head.wrap(bytes, start);
        }
    }

    /** Returns a slot that holds the head's key. A key that is never compared is never decoded. */
    int slot() {
        if (!loaded) {
            slots.load(slot, bytes, head.keyOffset(), head.keyLength());
            loaded = true;
        }
        return slot;
    }

    /** Appends the head and some records after it whose keys have the same bytes, moves on, and returns how many. */
    int takeSpan(ByteSink out) {
        int start = position;
        int key = head.keyOffset();
        int keyLength = head.keyLength();
        int records = 0;
        do {
            records++;
            moveTo(head.end());
        } while (position < limit
                && position - start < Lane.MAX_SPAN_BYTES
                && head.keyLength() == keyLength
                && Bytes.equalWithSlack(bytes, key, bytes, head.keyOffset(), keyLength));
        int at = out.length();
        Bytes.copyWithSlack(bytes, start, out.reserve(position - start), at, position - start);
        out.setLength(at + position - start);
        return records;
    }
}
