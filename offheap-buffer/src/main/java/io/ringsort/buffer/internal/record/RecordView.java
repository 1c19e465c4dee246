package io.ringsort.buffer.internal.record;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.VarInts;

/**
 * One record in a heap array that has {@link Bytes#SLACK}. The layout is that of Hadoop's IFile:
 *
 * <pre>
 * | key length: VInt | value length: VInt | key | value |
 * </pre>
 */
public class RecordView {
    /** The size of both lengths when each is below 128. */
    public static final int SHORT_HEADER = 2;

    private static final byte[] NOWHERE = {};

    private byte[] array = NOWHERE;
    private int start;
    private int keyOffset;
    private int keyLength;
    private int valueLength;

    /** Points this view at the record that starts at {@code offset}. */
    public final void wrap(byte[] bytes, int offset) {
        if (array != bytes) { // skips the collector's write barrier in the usual case
            array = bytes;
        }
        start = offset;
        keyLength = bytes[offset];
        valueLength = bytes[offset + 1];
        keyOffset = offset + SHORT_HEADER;
        if ((keyLength | valueLength) < 0) {
            int second = offset + VarInts.sizeAt(bytes[offset]);
            keyLength = VarInts.readLength(Bytes.getLong(bytes, offset));
            valueLength = VarInts.readLength(Bytes.getLong(bytes, second));
            keyOffset = second + VarInts.sizeAt(bytes[second]);
        }
    }

    public final byte[] array() {
        return array;
    }

    public final int start() {
        return start;
    }

    public final int keyOffset() {
        return keyOffset;
    }

    public final int keyLength() {
        return keyLength;
    }

    public final int valueOffset() {
        return keyOffset + keyLength;
    }

    public final int valueLength() {
        return valueLength;
    }

    /** Returns the offset after this record. */
    public final int end() {
        return keyOffset + keyLength + valueLength;
    }

    /** Appends the whole record. */
    public final void copyTo(ByteSink out) {
        int size = end() - start;
        int at = out.length();
        Bytes.copyWithSlack(array, start, out.reserve(size), at, size);
        out.setLength(at + size);
    }
}
