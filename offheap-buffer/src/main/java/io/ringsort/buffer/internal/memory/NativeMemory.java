package io.ringsort.buffer.internal.memory;

import io.ringsort.buffer.internal.config.MachineMemory;
import io.ringsort.codec.internal.Bytes;
import java.util.Objects;
import sun.misc.Unsafe;

/** A region of native memory, reached through {@link Unsafe}. */
final class NativeMemory extends Memory {
    private static final Unsafe UNSAFE = UnsafeOffHeap.UNSAFE;
    private static final long ARRAY_BASE = Unsafe.ARRAY_BYTE_BASE_OFFSET;

    /** Up to here a loop of words beats the call to a bulk copy. */
    private static final int SHORT_COPY = 64;

    /** The C library has this much at hand. A larger block costs two system calls, which is more than a small sort takes. */
    private static final long FIRST_BYTES = 64 << 10;

    private final long minBlock;
    private long size;
    private long allocated;
    private long base;

    /** One more than the extent, since an empty key may lie at the very end. */
    private long bound;

    /** @param minBlock the least to ask the C library for, once it has outgrown its first bytes */
    NativeMemory(long size, long minBlock) {
        this.size = size;
        this.minBlock = minBlock;
        move(firstExtent(), 0);
    }

    /** What may be refused is asked for at once, before any input has been read. */
    private long firstExtent() {
        return size > MachineMemory.ALWAYS_AFFORDABLE_BYTES ? size : Math.min(size, FIRST_BYTES);
    }

    private void move(long extent, long keptBytes) {
        long block =
                UNSAFE.allocateMemory(Math.max(keptBytes == 0 ? 0 : minBlock, CACHE_LINE + extent + 1 + Bytes.SLACK));
        long start = (block + CACHE_LINE - 1) & -CACHE_LINE;
        UNSAFE.copyMemory(base, start, keptBytes);
        UNSAFE.freeMemory(allocated);
        allocated = block;
        base = start;
        bound = extent + 1;
    }

    @Override
    public long extent() {
        return bound - 1;
    }

    @Override
    public void extend(long bytes) {
        if (bytes > extent()) {
            move(size, extent());
        }
    }

    private long addressOf(long offset) {
        return base + Objects.checkIndex(offset, bound);
    }

    @Override
    public long getLong(long offset) {
        return UNSAFE.getLong(addressOf(offset));
    }

    @Override
    public long getSecondLong(long offset) {
        return UNSAFE.getLong(addressOf(offset) + Long.BYTES);
    }

    @Override
    public int touch(long[] offsets, int count) {
        zeroOutside(offsets, count, bound);
        long start = base;
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += UNSAFE.getByte(start + offsets[i]);
        }
        return sum;
    }

    @Override
    public void putLongs(long offset, long first, long second) {
        long address = addressOf(offset);
        UNSAFE.putLong(address, first);
        UNSAFE.putLong(address + Long.BYTES, second);
    }

    @Override
    public void copyFrom(byte[] source, int from, long offset, int length) {
        Objects.checkFromIndexSize(from, length, source.length);
        Objects.checkFromIndexSize(offset, length, bound - 1);
        UNSAFE.copyMemory(source, ARRAY_BASE + from, null, base + offset, length);
    }

    @Override
    public void copyTo(long offset, byte[] target, int to, int length) {
        if ((offset | to | length | (bound - 1 - offset - length) | ((long) target.length - Bytes.SLACK - to - length))
                < 0) {
            throw new IndexOutOfBoundsException(length + " bytes from " + offset + " to " + to);
        }
        long source = base + offset;
        long into = ARRAY_BASE + to;
        if (length > SHORT_COPY) {
            UNSAFE.copyMemory(null, source, target, into, length);
            return;
        }
        long done = 0;
        do {
            UNSAFE.putLong(target, into + done, UNSAFE.getLong(source + done));
            UNSAFE.putLong(target, into + done + Long.BYTES, UNSAFE.getLong(source + done + Long.BYTES));
            done += Bytes.SLACK;
        } while (done < length);
    }

    @Override
    public void clear() {
        move(firstExtent(), 0);
    }

    @Override
    public void resize(long newSize, long keptBytes) {
        boolean whole = extent() == size;
        size = newSize;
        if (whole) { // the C library moves pages, not bytes
            long lead = base - allocated;
            allocated = UNSAFE.reallocateMemory(allocated, Math.max(minBlock, CACHE_LINE + size + 1 + Bytes.SLACK));
            base = (allocated + CACHE_LINE - 1) & -CACHE_LINE;
            if (base != allocated + lead) {
                UNSAFE.copyMemory(allocated + lead, base, keptBytes);
            }
            bound = size + 1;
        }
    }

    @Override
    public void free() {
        UNSAFE.freeMemory(allocated);
    }
}
