package io.ringsort.buffer.internal;

import java.util.concurrent.atomic.AtomicLong;

/**
 * A queue of blocks, from one thread to one other, in a part of the ring that collecting no longer needs. Positions only
 * grow, and a block never wraps: where the largest might not fit, the rest of the lap is skipped.
 *
 * <pre>
 * | length: 8 | records: 4 | partition: 4 | the block's bytes |
 * </pre>
 */
final class Spool {
    /** The largest block that it takes. */
    static final int MAX_BLOCK_BYTES = 256 << 10;

    private static final int HEADER_BYTES = 16;
    private static final int MAX_ITEM_BYTES = HEADER_BYTES + MAX_BLOCK_BYTES;

    private final Memory memory;
    private final long offset;
    private final long capacity;
    private final AtomicLong written = new AtomicLong();
    private final AtomicLong read = new AtomicLong();

    Spool(Memory memory, long offset, long capacity) {
        this.memory = memory;
        this.offset = offset;
        this.capacity = capacity;
    }

    long capacity() {
        return capacity;
    }

    long written() {
        return written.get();
    }

    long read() {
        return read.get();
    }

    boolean hasRoom() {
        return placeAt(written()) + MAX_ITEM_BYTES - read() <= capacity;
    }

    private long placeAt(long position) {
        long restOfLap = capacity - position % capacity;
        return restOfLap >= MAX_ITEM_BYTES ? position : position + restOfLap;
    }

    void put(Block block) {
        if (block.length() > MAX_BLOCK_BYTES || !hasRoom()) {
            throw new IllegalStateException("no room to spool a block of " + block.length() + " bytes");
        }
        long place = placeAt(written());
        long at = offset + place % capacity;
        memory.putLongs(at, block.length(), (long) block.records() << Integer.SIZE | block.partition());
        memory.copyFrom(block.array(), 0, at + HEADER_BYTES, block.length());
        written.set(place + aligned(HEADER_BYTES + block.length()));
    }

    /** Moves the oldest block, which must exist, into {@code block}. */
    void take(Block block) {
        long place = placeAt(read());
        long at = offset + place % capacity;
        int length = (int) memory.getLong(at);
        block.reset((int) memory.getSecondLong(at));
        block.addRecords((int) (memory.getSecondLong(at) >>> Integer.SIZE));
        memory.copyTo(at + HEADER_BYTES, block.bytes().reserve(length), 0, length);
        block.bytes().setLength(length);
        read.set(place + aligned(HEADER_BYTES + length));
    }

    private static int aligned(int bytes) {
        return (bytes + HEADER_BYTES - 1) & -HEADER_BYTES;
    }
}
