package io.ringsort.buffer.internal.ring;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/**
 * What follows each record in a frame and in the ring: its partition, in as few bytes as the partitions need, and in a sort
 * that counts repeats, how many more times the record came.
 *
 * <pre>
 * | partition: 0 to 3, big-endian | repeats: 0 or 1 |
 * </pre>
 */
public record Trailer(int bytes, int repeatBits) {
    public static final int MAX_REPEATS = 0xff;

    public static Trailer of(int partitions, boolean counted) {
        int partitionBits = Integer.SIZE - Integer.numberOfLeadingZeros(partitions - 1);
        int repeatBits = counted ? Byte.SIZE : 0;
        return new Trailer((partitionBits + repeatBits + Byte.SIZE - 1) / Byte.SIZE, repeatBits);
    }

    public boolean counts() {
        return repeatBits > 0;
    }

    public void append(ByteSink frame, int partition, int repeats) {
        int at = frame.length();
        Bytes.putInt(
                frame.reserve(bytes), at, (partition << repeatBits | repeats) << (Integer.SIZE - Byte.SIZE * bytes));
        frame.setLength(at + bytes);
    }

    /** Overwrites the partition of the trailer at {@code offset}, and no other byte. */
    public void setPartition(byte[] frame, int offset, int partition) {
        for (int at = offset + bytes - repeatBits / Byte.SIZE - 1, left = partition;
                at >= offset;
                at--, left >>>= Byte.SIZE) {
            frame[at] = (byte) left;
        }
    }

    /** Reads from the top of a big-endian word. */
    public int partition(long word) {
        return fields(word) >>> repeatBits;
    }

    public int repeats(long word) {
        return fields(word) & ((1 << repeatBits) - 1);
    }

    private int fields(long word) {
        return (int) (word >>> Integer.SIZE >>> (Integer.SIZE - Byte.SIZE * bytes));
    }
}
