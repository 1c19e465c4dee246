package io.ringsort.bench.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Map output in one array, so that feeding it is a sequential read that costs every side the same.
 *
 * <pre>
 * | partition: 2 | key length: 2 | value length: 2 | key | value |    keys and values as Hadoop serializes them
 * </pre>
 */
public final class Records {
    public static final int MAX_PARTITIONS = 1 << 16;

    private static final int HEADER_BYTES = 6;
    private static final int MAX_BYTES = Integer.MAX_VALUE - 8;
    private static final VarHandle CHARS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.nativeOrder());

    private final Workload workload;
    private final int partitions;
    private final byte[] bytes;
    private final int length;
    private final int count;

    private Records(Workload workload, int partitions, byte[] bytes, int length, int count) {
        this.workload = workload;
        this.partitions = partitions;
        this.bytes = bytes;
        this.length = length;
        this.count = count;
    }

    public Workload workload() {
        return workload;
    }

    public int partitions() {
        return partitions;
    }

    public int count() {
        return count;
    }

    /** Returns the array that the offsets of a {@link Cursor} point into. */
    public byte[] bytes() {
        return bytes;
    }

    /** Returns the first {@code limit} records, without copying them. */
    public Records head(int limit) {
        Cursor last = cursor();
        int kept = 0;
        while (kept < limit && last.next()) {
            kept++;
        }
        return new Records(workload, partitions, bytes, last.valueOffset() + last.valueLength(), kept);
    }

    /** Returns the size of all keys and values. */
    public long payloadBytes() {
        return length - (long) HEADER_BYTES * count;
    }

    public Cursor cursor() {
        return new Cursor(bytes, count);
    }

    /** A place before, or at, a record. */
    public static final class Cursor {
        private final byte[] bytes;
        private int remaining;
        private int partition;
        private int keyOffset;
        private int keyLength;
        private int valueLength;

        private Cursor(byte[] bytes, int count) {
            this.bytes = bytes;
            remaining = count;
        }

        public boolean next() {
            if (remaining == 0) {
                return false;
            }
            remaining--;
            int header = valueOffset() + valueLength;
            partition = (char) CHARS.get(bytes, header);
            keyLength = (char) CHARS.get(bytes, header + 2);
            valueLength = (char) CHARS.get(bytes, header + 4);
            keyOffset = header + HEADER_BYTES;
            return true;
        }

        public int partition() {
            return partition;
        }

        public int keyOffset() {
            return keyOffset;
        }

        public int keyLength() {
            return keyLength;
        }

        /** The value follows its key directly. */
        public int valueOffset() {
            return keyOffset + keyLength;
        }

        public int valueLength() {
            return valueLength;
        }
    }

    static final class Builder {
        private final int expected;
        private byte[] bytes = new byte[1 << 20];
        private int length;
        private int count;

        Builder(int expected) {
            this.expected = expected;
        }

        /** Adds the key that fills {@code record} up to {@code keyLength}, and the value from there to its position. */
        void add(int partition, ByteBuffer record, int keyLength) {
            int size = record.position();
            if (bytes.length - length < HEADER_BYTES + size + Long.BYTES) { // readers may load a word at a key's end
                grow();
            }
            CHARS.set(bytes, length, (char) partition);
            CHARS.set(bytes, length + 2, (char) keyLength);
            CHARS.set(bytes, length + 4, (char) (size - keyLength));
            record.get(0, bytes, length + HEADER_BYTES, size);
            length += HEADER_BYTES + size;
            count++;
        }

        /** Grows to the size that the records so far predict: doubling would need three times the heap. */
        private void grow() {
            long predicted = (long) (1.05 * length / count * expected) + (1 << 20);
            if (predicted > MAX_BYTES) {
                throw new IllegalArgumentException(expected + " such records do not fit in one array: lower the scale");
            }
            bytes = Arrays.copyOf(bytes, (int) predicted);
        }

        Records build(Workload workload, int partitions) {
            return new Records(workload, partitions, bytes, length, count);
        }
    }
}
