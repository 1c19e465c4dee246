package io.ringsort.buffer.internal.ring;

import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.VarInts;
import io.ringsort.codec.internal.WordOrder;

/**
 * One record in the ring: a {@link RecordView}'s layout, then a {@link Trailer}.
 *
 * <pre>
 * | key length: VInt | value length: VInt | key | value | trailer |
 * </pre>
 */
public final class RingRecord {
    private static final long LONG_HEADER_BITS = 0x8080L << 48;

    private final Memory memory;
    private long start;
    private long keyOffset;
    private int keyLength;
    private int valueLength;

    public RingRecord(Memory memory) {
        this.memory = memory;
    }

    public RingRecord at(long offset) {
        start = offset;
        long head = memory.getBigEndianLong(offset);
        if ((head & LONG_HEADER_BITS) == 0) {
            keyLength = (int) (head >>> 56);
            valueLength = (int) (head >>> 48) & 0xff;
            keyOffset = offset + RecordView.SHORT_HEADER;
        } else {
            long second = offset + VarInts.sizeAt(firstByte(head));
            long rest = memory.getBigEndianLong(second);
            keyLength = VarInts.readLength(head);
            valueLength = VarInts.readLength(rest);
            keyOffset = second + VarInts.sizeAt(firstByte(rest));
        }
        return this;
    }

    private static byte firstByte(long word) {
        return (byte) (word >>> 56);
    }

    public int keyLength() {
        return keyLength;
    }

    public long keyEnd() {
        return keyOffset + keyLength;
    }

    /** Returns the offset of the trailer. */
    public long end() {
        return keyOffset + keyLength + valueLength;
    }

    /** Returns the offset of the key's bytes after its header. */
    public long payloadOffset(WordOrder order) {
        return keyOffset + Math.min(order.headerBytes(firstByte(memory.getBigEndianLong(keyOffset))), keyLength);
    }

    /** Returns the key's first word, as {@link Entries} holds it. */
    public long word(WordOrder order) {
        long from = payloadOffset(order);
        return Entries.flip(order.word(memory.getBigEndianLong(from), (int) (keyEnd() - from)));
    }

    /** Appends the record, without its trailer. */
    public void copyTo(ByteSink out) {
        copy(start, (int) (end() - start), out);
    }

    public void copyKeyTo(ByteSink out) {
        copy(keyOffset, keyLength, out);
    }

    private void copy(long from, int length, ByteSink out) {
        int at = out.length();
        memory.copyTo(from, out.reserve(length), at, length);
        out.setLength(at + length);
    }
}
