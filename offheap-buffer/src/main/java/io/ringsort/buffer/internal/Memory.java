package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.Bytes;
import java.nio.ByteOrder;

/**
 * The region that a ring lies in. Each access checks its offset once; {@link Bytes#SLACK} after the region covers the
 * width. The owner must see to it that no access overlaps or follows {@link #free}.
 *
 * <p>Outside the benchmarks only {@link NativeMemory} is loaded, so the JIT calls it directly.
 */
public abstract class Memory {
    private static final boolean LITTLE_ENDIAN = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN;

    protected Memory() {}

    /** Reads in the machine's byte order. */
    protected abstract long getLong(long offset);

    /** Reads the long after the one at {@code offset}, so that reading both costs one check. */
    protected abstract long getSecondLong(long offset);

    /** Reads a byte if there is one at {@code offset}, to bring it into the cache. */
    protected abstract byte peek(long offset);

    final long getBigEndianLong(long offset) {
        return LITTLE_ENDIAN ? Long.reverseBytes(getLong(offset)) : getLong(offset);
    }

    protected abstract void putLongs(long offset, long first, long second);

    protected abstract void copyFrom(byte[] source, int from, long offset, int length);

    /** Copies into an array that has {@link Bytes#SLACK}, and may overwrite that much past the target range. */
    protected abstract void copyTo(long offset, byte[] target, int to, int length);

    protected abstract void free();
}
