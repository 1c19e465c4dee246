package io.ringsort.buffer.internal.memory;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** The one way to memory outside the heap: regions, mappings and the buffers that channels write from. */
public interface OffHeap {
    /** The way that suits this JVM. */
    OffHeap CURRENT = new UnsafeOffHeap();

    /** Reserves addresses; the operating system gives a page when it is first touched. */
    Memory allocate(long bytes);

    /** Returns a small buffer that a channel reads without a copy. */
    ByteBuffer allocateBuffer(int bytes);

    /** Maps part of a file for reading. The mapping outlives the channel. */
    ByteBuffer map(FileChannel file, long offset, int length) throws IOException;

    /** Frees a buffer or ends a mapping now, without allocating. Nobody may touch it again. */
    void release(ByteBuffer buffer);

    /** Returns the memory of the machine, or the limit of the container. The first call loads many classes. */
    static long machineBytes() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof com.sun.management.OperatingSystemMXBean system
                ? system.getTotalMemorySize()
                : Long.MAX_VALUE;
    }
}
