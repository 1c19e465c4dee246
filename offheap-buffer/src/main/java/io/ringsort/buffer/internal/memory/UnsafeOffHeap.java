package io.ringsort.buffer.internal.memory;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import sun.misc.Unsafe;

/** Off-heap memory through {@link Unsafe}. */
final class UnsafeOffHeap implements OffHeap {
    static final Unsafe UNSAFE = findUnsafe();

    private volatile boolean hasUnmapped;

    private static Unsafe findUnsafe() {
        try {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Ringsort needs sun.misc.Unsafe", e);
        }
    }

    @Override
    public Memory allocate(long bytes) {
        return new NativeMemory(bytes, 0);
    }

    @Override
    public Memory allocateUncached(long bytes) {
        return new NativeMemory(bytes, UNCACHED_BYTES);
    }

    @Override
    public ByteBuffer allocateBuffer(int bytes) {
        return ByteBuffer.allocateDirect(bytes);
    }

    @Override
    public ByteBuffer map(FileChannel file, long offset, int length) throws IOException {
        if (!hasUnmapped) { // the first unmapping links native code, which takes heap; the JDK exits if that fails
            release(file.map(FileChannel.MapMode.READ_ONLY, offset, length));
            hasUnmapped = true;
        }
        return file.map(FileChannel.MapMode.READ_ONLY, offset, length);
    }

    @Override
    public void release(ByteBuffer buffer) {
        if (buffer.isDirect()) {
            UNSAFE.invokeCleaner(buffer);
        }
    }
}
