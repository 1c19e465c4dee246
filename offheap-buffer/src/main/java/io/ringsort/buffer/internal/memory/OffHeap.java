package io.ringsort.buffer.internal.memory;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** The one way to memory outside the heap: regions, mappings and the buffers that channels write from. */
public interface OffHeap {

    /** The GNU C library keeps freed blocks for the thread that had them, unless they are at least this large. */
    long UNCACHED_BYTES = 32 << 20;

    /** The way that suits this JVM. */
    OffHeap CURRENT = choose();

    /** Where it has been allowed by name, {@code Unsafe} is the faster: it need not clear or copy a ring. */
    private static OffHeap choose() {
        boolean allowed = "allow".equals(System.getProperty("sun.misc.unsafe.memory.access"));
        return Runtime.version().feature() >= 22 && !allowed ? new ForeignOffHeap() : new UnsafeOffHeap();
    }

    /** Returns a region of {@code bytes} that takes little memory until it is used. */
    Memory allocate(long bytes);

    /**
     * As {@link #allocate}, for regions that come and go all the time. What they free must go back to the system, so each
     * block also takes {@link #UNCACHED_BYTES} of address space, which is never touched.
     */
    Memory allocateUncached(long bytes);

    /** Returns a small buffer that a channel reads without a copy. */
    ByteBuffer allocateBuffer(int bytes);

    /** Maps part of a file for reading. The mapping outlives the channel. */
    ByteBuffer map(FileChannel file, long offset, int length) throws IOException;

    /** Frees a buffer or ends a mapping now, without allocating. Nobody may touch it again. */
    void release(ByteBuffer buffer);
}
