package io.ringsort.buffer.internal.memory;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.IdentityHashMap;

/** Off-heap memory through {@code java.lang.foreign}, on JDK 22 and later. Each buffer has an arena of its own. */
final class ForeignOffHeap implements OffHeap {
    @FunctionalInterface
    private interface SegmentSource<E extends Exception> {
        Object in(AutoCloseable arena) throws E;
    }

    private final IdentityHashMap<ByteBuffer, AutoCloseable> arenas = new IdentityHashMap<>();

    ForeignOffHeap() {
        release(allocateBuffer(1)); // links what closing needs, which could not be done on a full heap
    }

    @Override
    public Memory allocate(long bytes) {
        return new ForeignMemory(bytes, Memory.CACHE_LINE);
    }

    /** An arena adds the alignment to what it asks for, and does not clear that part. */
    @Override
    public Memory allocateUncached(long bytes) {
        return new ForeignMemory(bytes, UNCACHED_BYTES);
    }

    @Override
    public ByteBuffer allocateBuffer(int bytes) {
        return open(arena -> Foreign.allocate(arena, bytes, Memory.CACHE_LINE));
    }

    @Override
    public ByteBuffer map(FileChannel file, long offset, int length) throws IOException {
        return open(arena -> Foreign.map(arena, file, offset, length));
    }

    private <E extends Exception> ByteBuffer open(SegmentSource<E> source) throws E {
        AutoCloseable arena = Foreign.newArena();
        try {
            ByteBuffer buffer = Foreign.asBuffer(source.in(arena));
            synchronized (arenas) {
                arenas.put(buffer, arena);
            }
            return buffer;
        } catch (Throwable e) {
            Foreign.close(arena);
            throw e;
        }
    }

    @Override
    public void release(ByteBuffer buffer) {
        AutoCloseable arena;
        synchronized (arenas) {
            arena = arenas.remove(buffer);
        }
        if (arena != null) {
            Foreign.close(arena);
        }
    }
}
