package io.ringsort.bench.buffer;

import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.codec.internal.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A ring's region as one array on the heap, under the JVM's own bounds checks. */
final class HeapMemory extends Memory {
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final byte[] bytes;

    HeapMemory(long size) {
        bytes = new byte[Math.toIntExact(size + Bytes.SLACK)];
    }

    @Override
    public long getLong(long offset) {
        return (long) LONG.get(bytes, (int) offset);
    }

    @Override
    public long getSecondLong(long offset) {
        return getLong(offset + Long.BYTES);
    }

    @Override
    public int touch(long[] offsets, int count) {
        zeroOutside(offsets, count, bytes.length);
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += bytes[(int) offsets[i]];
        }
        return sum;
    }

    @Override
    public void putLongs(long offset, long first, long second) {
        LONG.set(bytes, (int) offset, first);
        LONG.set(bytes, (int) offset + Long.BYTES, second);
    }

    @Override
    public void copyFrom(byte[] source, int from, long offset, int length) {
        System.arraycopy(source, from, bytes, (int) offset, length);
    }

    @Override
    public void copyTo(long offset, byte[] target, int to, int length) {
        Bytes.copyWithSlack(bytes, (int) offset, target, to, length);
    }

    @Override
    public void free() {}
}
