package io.ringsort.buffer.internal.ring;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/** What follows each record in a frame and in the ring: its partition, big-endian, in the 0 to 3 bytes that it needs. */
public record Trailer(int bytes) {
    public static Trailer of(int partitions) {
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(partitions - 1);
        return new Trailer((bits + Byte.SIZE - 1) / Byte.SIZE);
    }

    public void append(ByteSink frame, int partition) {
        int at = frame.length();
        Bytes.putInt(frame.reserve(bytes), at, partition << (Integer.SIZE - Byte.SIZE * bytes));
        frame.setLength(at + bytes);
    }

    /** Overwrites the trailer at {@code offset}, and no other byte. */
    public void setPartition(byte[] frame, int offset, int partition) {
        for (int at = offset + bytes - 1, left = partition; at >= offset; at--, left >>>= Byte.SIZE) {
            frame[at] = (byte) left;
        }
    }

    /** Reads from the top of a big-endian word. */
    public int partition(long word) {
        return (int) (word >>> Integer.SIZE >>> (Integer.SIZE - Byte.SIZE * bytes));
    }
}
