package io.ringsort.buffer.internal.spill;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/**
 * Reads a run's fences: copies of a key for about every block, with their positions. They let a merge be cut into ranges
 * of keys without reading the records, and are themselves records, so they take no memory until they are read.
 *
 * <pre>
 * a fence's value   | position: 8 | partition: 4 | bytes of records since the fence before: 4 |
 * </pre>
 */
public final class Fences {
    /** The fewest bytes of records between two fences. */
    public static final int DISTANCE = Block.TARGET_BYTES;

    /** A longer key gets no fence, so that fences stay a small part of a run and of a merge's heap. */
    public static final int MAX_KEY_BYTES = 4 << 10;

    /** A block of fences is full from here on. */
    public static final int PAGE_BYTES = 4 << 10;

    private static final int PARTITION = Long.BYTES;
    private static final int BYTES_BEFORE = PARTITION + Integer.BYTES;
    private static final int VALUE_BYTES = BYTES_BEFORE + Integer.BYTES;

    private final BlockSource pages;
    private final Block page = new Block();
    private final RecordView fence = new RecordView();
    private int next;

    public Fences(BlockSource pages) {
        this.pages = pages;
    }

    /** Starts a fence with its key, which is no longer than {@link #MAX_KEY_BYTES}. */
    public static void append(ByteSink page, byte[] key, int offset, int length) {
        page.writeVLong(length);
        page.writeVLong(VALUE_BYTES);
        page.write(key, offset, length);
    }

    /** Ends the fence that was started last. */
    public static void place(ByteSink page, int partition, long position, long bytesBefore) {
        page.writeLong(position);
        page.writeInt(partition);
        page.writeInt((int) Math.min(bytesBefore, Integer.MAX_VALUE));
    }

    /** Adds {@code distance} to the position of every fence of a page. */
    static void shift(Block page, long distance) {
        RecordView fence = new RecordView();
        for (int at = 0; at < page.length(); at = fence.end()) {
            fence.wrap(page.array(), at);
            long position = Bytes.getLong(page.array(), fence.valueOffset());
            Bytes.putLong(page.array(), fence.valueOffset(), position + distance);
        }
    }

    /** Moves to the next fence, or returns false. */
    public boolean next() {
        if (next == page.length()) {
            if (!pages.fill(page)) {
                return false;
            }
            next = 0;
        }
        fence.wrap(page.array(), next);
        next = fence.end();
        return true;
    }

    /** Returns a record with the fence's key, which lasts until the next move. */
    public RecordView key() {
        return fence;
    }

    public long position() {
        return Bytes.getLong(fence.array(), fence.valueOffset());
    }

    public int partition() {
        return Bytes.getInt(fence.array(), fence.valueOffset() + PARTITION);
    }

    public int bytesBefore() {
        return Bytes.getInt(fence.array(), fence.valueOffset() + BYTES_BEFORE);
    }
}
