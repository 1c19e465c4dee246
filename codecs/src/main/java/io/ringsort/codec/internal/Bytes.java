package io.ringsort.codec.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Bounds-checked, big-endian access to byte arrays, and scans that take eight bytes at a time. */
public final class Bytes {
    /** Spare bytes after the content of every block, so that a word or two can be read or written at any offset. */
    public static final int SLACK = 2 * Long.BYTES;

    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LITTLE_LONG =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    /** From here on, the JVM's vector comparison repays its call. */
    private static final int MAX_WORD_SCAN = 64;

    private Bytes() {}

    public static int getInt(byte[] bytes, int offset) {
        return (int) INT.get(bytes, offset);
    }

    public static void putInt(byte[] bytes, int offset, int value) {
        INT.set(bytes, offset, value);
    }

    public static long getLong(byte[] bytes, int offset) {
        return (long) LONG.get(bytes, offset);
    }

    /** Puts the first byte lowest, as a scan needs: carries and borrows then run only towards later bytes. */
    public static long getLittleEndianLong(byte[] bytes, int offset) {
        return (long) LITTLE_LONG.get(bytes, offset);
    }

    public static void putLong(byte[] bytes, int offset, long value) {
        LONG.set(bytes, offset, value);
    }

    /** Copies between two arrays that both have {@link #SLACK}, and may overwrite that much past the target range. */
    public static void copyWithSlack(byte[] source, int from, byte[] target, int to, int length) {
        if (length > 2 * SLACK) {
            System.arraycopy(source, from, target, to, length);
            return;
        }
        putLong(target, to, getLong(source, from));
        putLong(target, to + Long.BYTES, getLong(source, from + Long.BYTES));
        if (length > SLACK) {
            putLong(target, to + SLACK, getLong(source, from + SLACK));
            putLong(target, to + SLACK + Long.BYTES, getLong(source, from + SLACK + Long.BYTES));
        }
    }

    /** Compares two ranges of arrays that have {@link #SLACK}. */
    public static boolean equalWithSlack(byte[] left, int leftOffset, byte[] right, int rightOffset, int length) {
        if (length > SLACK) {
            return Arrays.equals(left, leftOffset, leftOffset + length, right, rightOffset, rightOffset + length);
        }
        long first = getLong(left, leftOffset) ^ getLong(right, rightOffset);
        long second = getLong(left, leftOffset + Long.BYTES) ^ getLong(right, rightOffset + Long.BYTES);
        int inFirst = Math.min(length, Long.BYTES);
        return (topBytes(first, inFirst) | topBytes(second, length - inFirst)) == 0;
    }

    /** Returns how many of the first {@code limit} bytes two ranges share, in arrays that have {@link #SLACK}. */
    public static int commonPrefixWithSlack(byte[] left, int leftOffset, byte[] right, int rightOffset, int limit) {
        int same = 0;
        do {
            long difference = getLong(left, leftOffset + same) ^ getLong(right, rightOffset + same);
            if (difference != 0) {
                return Math.min(limit, same + Long.numberOfLeadingZeros(difference) / Byte.SIZE);
            }
            same += Long.BYTES;
        } while (same < Math.min(limit, MAX_WORD_SCAN));
        if (same >= limit) {
            return limit;
        }
        int rest = Arrays.mismatch(
                left, leftOffset + same, leftOffset + limit, right, rightOffset + same, rightOffset + limit);
        return rest < 0 ? limit : same + rest;
    }

    /** Returns a well-mixed hash of a range of an array that has {@link #SLACK}. It is never stored. */
    public static long mixWithSlack(byte[] bytes, int offset, int length, int seed) {
        long hash = (long) seed << Integer.SIZE | length;
        int done = 0;
        for (; length - done > SLACK; done += Long.BYTES) {
            hash = mix(hash ^ getLong(bytes, offset + done));
        }
        int inFirst = Math.min(length - done, Long.BYTES);
        hash = mix(hash ^ topBytes(getLong(bytes, offset + done), inFirst));
        return mix(hash ^ topBytes(getLong(bytes, offset + done + Long.BYTES), length - done - inFirst));
    }

    private static long mix(long word) {
        return (word ^ (word >>> Integer.SIZE)) * GOLDEN_RATIO;
    }

    /** Keeps the first 0 to 8 bytes of a word. Two shifts, because Java takes a shift by 64 for a shift by 0. */
    public static long topBytes(long word, int count) {
        return word & ~(-1L >>> (4 * count) >>> (4 * count));
    }

    /** Returns the index of the first {@code value} in {@code [from, to)}, or -1. It may read past {@code to}. */
    public static int indexOf(byte[] bytes, int from, int to, byte value) {
        long pattern = ONES * (value & 0xff);
        int at = from;
        // Two exits keep the JIT from unrolling, whose set-up costs more than the few words of a line or a field.
        while (at <= bytes.length - SLACK) {
            long first = zeroBytes(getLittleEndianLong(bytes, at) ^ pattern);
            long second = zeroBytes(getLittleEndianLong(bytes, at + Long.BYTES) ^ pattern);
            if ((first | second) != 0 || to - at <= SLACK) {
                int found = at + firstFlagged(first, second);
                return found < to ? found : -1;
            }
            at += SLACK;
        }
        for (; at < to; at++) {
            if (bytes[at] == value) {
                return at;
            }
        }
        return -1;
    }

    /** Sets the top bit of a word's lowest zero byte, and of none below it. The borrow may flag bytes above. */
    private static long zeroBytes(long word) {
        return (word - ONES) & ~word & (ONES << 7);
    }

    /** Returns the place of the first byte with a bit set in two little-endian words, or 16, without a branch. */
    private static int firstFlagged(long first, long second) {
        int inFirst = Long.numberOfTrailingZeros(first);
        return (inFirst + (Long.numberOfTrailingZeros(second) & -(inFirst >>> 6))) >>> 3;
    }

    /** Returns the hash that Hadoop gives a byte string. */
    public static int hash(byte[] bytes, int offset, int length) {
        int hash = 1;
        for (int i = offset; i < offset + length; i++) {
            hash = 31 * hash + bytes[i];
        }
        return hash;
    }
}
