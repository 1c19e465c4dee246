package io.ringsort.bench.buffer;

import io.ringsort.bench.data.FieldType;
import io.ringsort.codec.internal.WordOrder;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.agrona.concurrent.UnsafeBuffer;

/** The heap baseline's kvbuffer: {@code | key length: 2 | value length: 2 | key | value |}, back to back. */
final class HeapRecords {
    private static final int HEADER_BYTES = 4;
    private static final VarHandle CHARS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.nativeOrder());

    private final WordOrder order;
    private final byte[] bytes;
    private int length;

    HeapRecords(WordOrder order, int count, long payloadBytes) {
        this.order = order;
        bytes = new byte[Math.toIntExact(payloadBytes + (long) HEADER_BYTES * count + Long.BYTES)];
    }

    /** Copies a key and the value that follows it, and returns the record's offset. */
    int append(byte[] source, int keyOffset, int keyLength, int valueLength) {
        int record = length;
        CHARS.set(bytes, record, (char) keyLength);
        CHARS.set(bytes, record + 2, (char) valueLength);
        System.arraycopy(source, keyOffset, bytes, record + HEADER_BYTES, keyLength + valueLength);
        length += HEADER_BYTES + keyLength + valueLength;
        return record;
    }

    /** Returns the engine's key word for the bytes of a record's key from {@code depth} on, in signed order. */
    long word(int record, int depth) {
        int key = record + HEADER_BYTES;
        int skipped = order.headerBytes(bytes[key]) + depth;
        return order.word(FieldType.longAt(bytes, key + skipped), (char) CHARS.get(bytes, record) - skipped)
                ^ Long.MIN_VALUE;
    }

    boolean isLast(long word) {
        return order.isLast(word ^ Long.MIN_VALUE);
    }

    void view(int record, UnsafeBuffer key, UnsafeBuffer value) {
        int keyLength = (char) CHARS.get(bytes, record);
        key.wrap(bytes, record + HEADER_BYTES, keyLength);
        value.wrap(bytes, record + HEADER_BYTES + keyLength, (char) CHARS.get(bytes, record + 2));
    }
}
