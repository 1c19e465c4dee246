package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.Bytes;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Objects;
import java.util.OptionalLong;
import sun.misc.Unsafe;

/** A region of native memory, and the only class that uses {@link Unsafe}. */
final class NativeMemory extends Memory {
    private static final Unsafe UNSAFE = findUnsafe();
    private static final long ARRAY_BASE = Unsafe.ARRAY_BYTE_BASE_OFFSET;

    /** Up to here a loop of words beats the call to a bulk copy. */
    private static final int SHORT_COPY = 128;

    private static final ClassValue<OptionalLong> UNINTERRUPTIBLE = new ClassValue<>() {
        @Override
        protected OptionalLong computeValue(Class<?> channel) {
            for (Field field : channel.getDeclaredFields()) {
                if (field.getName().equals("uninterruptible") && field.getType() == boolean.class) {
                    return OptionalLong.of(UNSAFE.objectFieldOffset(field));
                }
            }
            return OptionalLong.empty();
        }
    };

    private final long base;

    /** One more than the size, since an empty key may lie at the very end. */
    private final long bound;

    /** Reserves addresses; the operating system gives a page when it is first touched. */
    NativeMemory(long size) {
        base = UNSAFE.allocateMemory(size + Bytes.SLACK);
        bound = size + 1;
    }

    private static Unsafe findUnsafe() {
        try {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Ringsort needs sun.misc.Unsafe", e);
        }
    }

    /** Returns the memory of the machine, or the limit of the container. The first call loads many classes. */
    static long machineBytes() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof com.sun.management.OperatingSystemMXBean system
                ? system.getTotalMemorySize()
                : Long.MAX_VALUE;
    }

    /** Frees a direct buffer or unmaps a mapped one, without waiting for the garbage collector. */
    static void release(ByteBuffer buffer) {
        if (buffer.isDirect()) {
            UNSAFE.invokeCleaner(buffer);
        }
    }

    /**
     * Keeps an interrupt from closing {@code channel}. If one does while it maps, the JDK drops the new mapping without
     * unmapping it, which holds the file's disk space until the process ends. The JDK has this switch for its own use.
     */
    static void ignoreInterrupts(FileChannel channel) {
        OptionalLong field = UNINTERRUPTIBLE.get(channel.getClass());
        if (field.isPresent()) {
            UNSAFE.putBooleanVolatile(channel, field.getAsLong(), true);
        }
    }

    private long addressOf(long offset) {
        return base + Objects.checkIndex(offset, bound);
    }

    @Override
    protected long getLong(long offset) {
        return UNSAFE.getLong(addressOf(offset));
    }

    @Override
    protected long getSecondLong(long offset) {
        return UNSAFE.getLong(addressOf(offset) + Long.BYTES);
    }

    @Override
    protected byte peek(long offset) {
        return offset >= 0 && offset < bound ? UNSAFE.getByte(base + offset) : 0;
    }

    @Override
    protected void putLongs(long offset, long first, long second) {
        long address = addressOf(offset);
        UNSAFE.putLong(address, first);
        UNSAFE.putLong(address + Long.BYTES, second);
    }

    @Override
    protected void copyFrom(byte[] source, int from, long offset, int length) {
        Objects.checkFromIndexSize(from, length, source.length);
        Objects.checkFromIndexSize(offset, length, bound - 1);
        UNSAFE.copyMemory(source, ARRAY_BASE + from, null, base + offset, length);
    }

    @Override
    protected void copyTo(long offset, byte[] target, int to, int length) {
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
    protected void free() {
        UNSAFE.freeMemory(base);
    }
}
