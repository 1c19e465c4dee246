package io.ringsort.buffer.internal.record;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import java.util.Arrays;

/**
 * Some records of one partition, back to back in a heap array, in the layout of {@link RecordView}. Locks, checks and
 * virtual calls are paid for once a block.
 */
public final class Block {
    /** A block is full from here on: it passes this size by less than its last record, or a kibibyte. */
    public static final int TARGET_BYTES = 16 << 10;

    private ByteSink bytes = new ByteSink(0);
    private int partition;
    private int records;

    /** Empties the block for records of {@code partition}. */
    public void reset(int partition) {
        this.partition = partition;
        records = 0;
        bytes.clear(2 * TARGET_BYTES);
    }

    public int partition() {
        return partition;
    }

    public int records() {
        return records;
    }

    public byte[] array() {
        return bytes.array();
    }

    public int length() {
        return bytes.length();
    }

    public boolean isFull() {
        return bytes.length() >= TARGET_BYTES;
    }

    /** Returns where to append whole records, which must then be {@linkplain #addRecords counted}. */
    public ByteSink bytes() {
        return bytes;
    }

    public void addRecords(int count) {
        records += count;
    }

    /** Cuts the block down to its records number {@code from} to {@code to - 1}. */
    public void keep(int from, int to) {
        int start = skip(0, from);
        int end = to == records ? length() : skip(start, to - from);
        System.arraycopy(array(), start, array(), 0, end - start);
        bytes.setLength(end - start);
        records = to - from;
    }

    byte[] copyOfLastRecord() {
        return Arrays.copyOfRange(array(), skip(0, records - 1), length() + Bytes.SLACK);
    }

    private int skip(int offset, int count) {
        RecordView record = new RecordView();
        int at = offset;
        for (int i = 0; i < count; i++) {
            record.wrap(array(), at);
            at = record.end();
        }
        return at;
    }

    /** Takes the records of {@code other} without copying them. That block must be reset before it is used again. */
    public void takeFrom(Block other) {
        ByteSink spare = bytes;
        bytes = other.bytes;
        other.bytes = spare;
        partition = other.partition;
        records = other.records;
    }
}
