package io.ringsort.codec.internal;

/**
 * Hadoop's variable-length integers.
 *
 * <pre>
 * -112..127    | value |
 * above 127    | -112 - n | value in n bytes, big-endian |
 * below -112   | -120 - n | ~value in n bytes, big-endian |
 * </pre>
 */
public final class VarInts {
    public static final int MAX_BYTES = 9;

    private static final int POSITIVE = -112;
    private static final int NEGATIVE = -120;

    private VarInts() {}

    /** Returns the size of the integer that starts with {@code first}. */
    public static int sizeAt(byte first) {
        return first >= POSITIVE ? 1 : 1 + (first >= NEGATIVE ? POSITIVE : NEGATIVE) - first;
    }

    public static int sizeOf(long value) {
        if (value >= POSITIVE && value <= Byte.MAX_VALUE) {
            return 1;
        }
        return MAX_BYTES - Long.numberOfLeadingZeros(value < 0 ? ~value : value) / Byte.SIZE;
    }

    /** Writes {@code value} and returns the offset after it. */
    public static int write(byte[] bytes, int offset, long value) {
        int size = sizeOf(value);
        if (size == 1) {
            bytes[offset] = (byte) value;
        } else {
            bytes[offset] = (byte) ((value < 0 ? NEGATIVE : POSITIVE) - (size - 1));
            long magnitude = value < 0 ? ~value : value;
            for (int i = size - 1; i > 0; i--, magnitude >>>= Byte.SIZE) {
                bytes[offset + i] = (byte) magnitude;
            }
        }
        return offset + size;
    }

    public static long read(byte[] bytes, int offset) {
        byte first = bytes[offset];
        if (first >= POSITIVE) {
            return first;
        }
        long magnitude = 0;
        for (int i = 1, size = sizeAt(first); i < size; i++) {
            magnitude = magnitude << Byte.SIZE | (bytes[offset + i] & 0xff);
        }
        return first < NEGATIVE ? ~magnitude : magnitude;
    }

    /** Reads a length, which takes at most five bytes, from the top of a big-endian word. */
    public static int readLength(long word) {
        byte first = (byte) (word >>> 56);
        return first >= 0 ? first : (int) (word << Byte.SIZE >>> Byte.SIZE * (MAX_BYTES - sizeAt(first)));
    }
}
