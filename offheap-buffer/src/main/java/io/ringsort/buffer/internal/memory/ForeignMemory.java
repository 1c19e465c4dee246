package io.ringsort.buffer.internal.memory;

import io.ringsort.buffer.internal.config.MachineMemory;
import io.ringsort.codec.internal.Bytes;

/**
 * A region in a segment of {@code java.lang.foreign}, which checks each access itself. An arena touches all that it
 * allocates, so the region starts small and moves to a larger segment when it is extended. The last step is from an
 * eighth of its size to all of it, so growing holds an eighth more for a moment. Resizing holds both the old size and the new.
 */
final class ForeignMemory extends Memory {
    private static final long FIRST_BYTES = 16 << 10;
    private static final int LAST_STEP = 8;
    private static final int STEP = 4;

    /** Up to here a few words beat the call to a bulk copy. */
    private static final int SHORT_COPY = 2 * Bytes.SLACK;

    private final long alignment;
    private long size;
    private long extent;
    private AutoCloseable arena;
    private Object segment;

    /** @param alignment of every segment but the first */
    ForeignMemory(long size, long alignment) {
        this.size = size;
        this.alignment = alignment;
        if (size > MachineMemory.ALWAYS_AFFORDABLE_BYTES) {
            checkAddressSpace(size);
        }
        extent = footprint(0);
        arena = Foreign.newArena();
        segment = Foreign.allocate(arena, extent + Bytes.SLACK, CACHE_LINE);
    }

    /** Throws now what a later step would. An arena asks for a segment's alignment too, and does not touch that part. */
    private static void checkAddressSpace(long bytes) {
        AutoCloseable trial = Foreign.newArena();
        try {
            for (long left = bytes; left > 0; left -= Long.highestOneBit(left)) {
                Foreign.allocate(trial, 1, Long.highestOneBit(left));
            }
        } finally {
            Foreign.close(trial);
        }
    }

    @Override
    public long extent() {
        return extent;
    }

    @Override
    public long footprint(long bytes) {
        long enough = size;
        for (long smaller = size / LAST_STEP; smaller >= Math.max(bytes, FIRST_BYTES); smaller /= STEP) {
            enough = smaller;
        }
        return enough;
    }

    @Override
    public void extend(long bytes) {
        if (bytes > extent) {
            move(footprint(bytes), extent);
        }
    }

    @Override
    public void clear() {
        move(footprint(0), 0);
    }

    @Override
    public void resize(long newSize, long keptBytes) {
        size = newSize;
        if (footprint(keptBytes) < extent) {
            move(footprint(keptBytes), keptBytes);
        }
    }

    private void move(long newExtent, long keptBytes) {
        AutoCloseable unneeded = Foreign.newArena();
        try {
            Object moved = Foreign.allocate(unneeded, newExtent + Bytes.SLACK, keptBytes == 0 ? CACHE_LINE : alignment);
            Foreign.copy(segment, moved, keptBytes);
            AutoCloseable old = arena;
            arena = unneeded;
            unneeded = old;
            segment = moved;
            extent = newExtent;
        } finally {
            Foreign.close(unneeded);
        }
    }

    @Override
    public long getLong(long offset) {
        return Foreign.getLong(segment, offset);
    }

    @Override
    public long getSecondLong(long offset) {
        return Foreign.getLong(segment, offset + Long.BYTES);
    }

    @Override
    public int touch(long[] offsets, int count) {
        zeroOutside(offsets, count, extent);
        Object bytes = segment;
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += Foreign.getByte(bytes, offsets[i]);
        }
        return sum;
    }

    @Override
    public void putLongs(long offset, long first, long second) {
        Foreign.setLong(segment, offset, first);
        Foreign.setLong(segment, offset + Long.BYTES, second);
    }

    @Override
    public void copyFrom(byte[] source, int from, long offset, int length) {
        Foreign.copyIn(source, from, segment, offset, length);
    }

    @Override
    public void copyTo(long offset, byte[] target, int to, int length) {
        if (length > SHORT_COPY) {
            Foreign.copyOut(segment, offset, target, to, length);
            return;
        }
        for (int done = 0; done < length; done += Long.BYTES) {
            Bytes.putLong(target, to + done, getBigEndianLong(offset + done));
        }
    }

    @Override
    public void free() {
        Foreign.close(arena);
    }
}
