package io.ringsort.buffer.internal.memory;

import io.ringsort.codec.internal.Bytes;
import java.nio.ByteOrder;

/**
 * A region that a ring or a spool lies in. Each access checks its offset once; {@link Bytes#SLACK} after the region covers the
 * width. The owner must see to it that no access overlaps or follows {@link #free}.
 *
 * <p>Outside the benchmarks only one subclass is loaded, so the JIT calls it directly.
 */
public abstract class Memory {
    /** A native region starts at a multiple of this, so offsets show which bytes share a line. */
    public static final int CACHE_LINE = 64;

    private static final boolean LITTLE_ENDIAN = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN;

    protected Memory() {}

    /** Reads in the machine's byte order. */
    public abstract long getLong(long offset);

    /** Reads the long after the one at {@code offset}, so that reading both costs one check. */
    public abstract long getSecondLong(long offset);

    /** Brings the bytes at the first {@code count} offsets into the cache, and returns their sum. It zeroes an offset that is outside. */
    public abstract int touch(long[] offsets, int count);

    /** The first half of {@link #touch}: a loop of its own, so that the loads' loop is short. */
    protected static void zeroOutside(long[] offsets, int count, long bound) {
        for (int i = 0; i < count; i++) {
            if (offsets[i] < 0 || offsets[i] >= bound) {
                offsets[i] = 0;
            }
        }
    }

    public final long getBigEndianLong(long offset) {
        return LITTLE_ENDIAN ? Long.reverseBytes(getLong(offset)) : getLong(offset);
    }

    public abstract void putLongs(long offset, long first, long second);

    public abstract void copyFrom(byte[] source, int from, long offset, int length);

    /** Copies into an array that has {@link Bytes#SLACK}, and may overwrite that much past the target range. */
    public abstract void copyTo(long offset, byte[] target, int to, int length);

    /** Returns how many of its first bytes can be used. Beyond them it must be {@linkplain #extend extended} first. */
    public long extent() {
        return Long.MAX_VALUE;
    }

    /** Returns how much memory it holds when its first {@code bytes} are in use. */
    public long footprint(long bytes) {
        return bytes;
    }

    /** Makes its first {@code bytes} usable, and keeps their content. No other access may be under way. */
    public void extend(long bytes) {}

    /** Gives its pages back to the system, and so loses its content. No other access may be under way. */
    public void clear() {}

    /** Changes its size, and keeps its first {@code keptBytes}. No other access may be under way. */
    public void resize(long size, long keptBytes) {}

    /** Frees the region, without allocating. It is called once. */
    public abstract void free();
}
