package io.ringsort.buffer.internal.record;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the records of a source, one partition at a time. A record's bytes last until the next call that moves
 * the reader.
 */
public final class RecordScanner extends RecordView implements AutoCloseable {
    /** What {@link #nextPartition} returns when no record is left. */
    public static final int END = Integer.MAX_VALUE;

    private final PartitionBlocks blocks;
    private final @Nullable SortKeyLayer layer;
    private byte[] bytes = {};

    /** The unread part of the block. Both are 0 while there is no record. */
    private int position;

    private int limit;

    /** Takes over {@code source}. */
    public RecordScanner(BlockSource source) {
        this(source, null);
    }

    /** @param layer what has wrapped the records, if they are to be shown as they were collected */
    public RecordScanner(BlockSource source, @Nullable SortKeyLayer layer) {
        this.layer = layer;
        blocks = new PartitionBlocks(source, new Block());
    }

    /** Makes {@link #next} read {@code partition}, and skip what is left of the ones before it. */
    public void enter(int partition) {
        leaveBlock();
        blocks.enter(partition);
    }

    public int partition() {
        return blocks.partition();
    }

    /** Skips the rest of this partition, and returns the next one that has records, or {@link #END}. */
    public int nextPartition() {
        leaveBlock();
        return blocks.nextPartition();
    }

    /** Skips to {@code partition}, or gives up and returns false once it has skipped {@code maxBytes}. */
    public boolean reaches(int partition, long maxBytes) {
        leaveBlock();
        return blocks.reaches(partition, maxBytes);
    }

    /** Moves to the next record of the partition, and returns false if there is none. */
    public boolean next() {
        if (position == limit && !nextBlock()) {
            return false;
        }
        wrap(bytes, position);
        position = end();
        if (layer != null) {
            layer.unwrap(this, this);
        }
        return true;
    }

    /**
     * Moves past the records, from the current one on, whose key has other bytes than the next one's in this block. It appends
     * them to {@code out} in one piece, stops at {@code enough} bytes, and returns how many they are.
     */
    public int copyLoneKeys(ByteSink out, int enough) {
        int from = start();
        int count = 0;
        while (position < limit && start() - from < enough) {
            int start = start();
            int keyOffset = keyOffset();
            int keyLength = keyLength();
            wrap(bytes, position);
            if (keyLength == keyLength() && Bytes.equalWithSlack(bytes, keyOffset, bytes, keyOffset(), keyLength)) {
                wrap(bytes, start);
                break;
            }
            position = end();
            count++;
        }
        out.write(bytes, from, start() - from);
        return count;
    }

    /** Returns whether the last move was a {@link #next} that returned true. */
    public boolean hasRecord() {
        return position > 0;
    }

    private boolean nextBlock() {
        leaveBlock();
        if (!blocks.nextBlock()) {
            return false;
        }
        bytes = blocks.block().array();
        limit = blocks.block().length();
        return true;
    }

    private void leaveBlock() {
        position = 0;
        limit = 0;
    }

    @Override
    public void close() {
        blocks.close();
    }
}
