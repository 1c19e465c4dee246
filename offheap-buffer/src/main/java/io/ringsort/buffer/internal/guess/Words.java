package io.ringsort.buffer.internal.guess;

import io.ringsort.codec.internal.Bytes;

/**
 * Turns a guessed sort key into a word: a signed number that is never smaller for a later key. A word takes the key's
 * bytes from where they begin to differ from those of other keys.
 */
public final class Words {
    /** How many of a key's bytes {@link #at} takes. */
    public static final int BYTES = 7;

    private static final int DISTANCE_BITS = 12;
    private static final int MAX_SHARED = (1 << (DISTANCE_BITS - 1)) - 1;

    private Words() {}

    /**
     * Returns the word for keys that are alike before {@code offset}. Its last byte is never 0 or 255.
     *
     * <pre>
     * | 7 bytes, zero-padded, with the first bit flipped | 1 + min(bytes left, 8) |
     * </pre>
     */
    public static long at(byte[] key, int offset, int left) {
        int count = Math.min(left, Long.BYTES);
        return (Bytes.topBytes(Bytes.getLong(key, offset), Math.min(count, BYTES)) | (count + 1)) ^ Long.MIN_VALUE;
    }

    /** As {@link #at}, for keys that are only likely to start with {@code prefix}. Those that do not get the extremes. */
    public static long after(byte[] prefix, int prefixLength, byte[] key, int length) {
        int shared = Bytes.commonPrefixWithSlack(prefix, 0, key, 0, Math.min(prefixLength, length));
        if (shared == prefixLength) {
            return at(key, shared, length - shared);
        }
        return isBefore(key, length, prefix, shared) ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    /** Returns whether all keys with this word, from {@link #at} or {@link #after}, are the same. */
    public static boolean isLast(long word) {
        int count = ((int) word & 0xff) - 1;
        return count >= 0 && count <= BYTES;
    }

    /**
     * Returns a word that tells keys apart the better the nearer they are to {@code base}. It is below {@link
     * Long#MAX_VALUE}.
     *
     * <pre>
     * | 0 | the bytes shared with the base, counted down for a later key: 12 | the next 51 bits |
     * </pre>
     */
    public static long near(byte[] base, int baseLength, byte[] key, int length) {
        int shared = Bytes.commonPrefixWithSlack(base, 0, key, 0, Math.min(MAX_SHARED, Math.min(baseLength, length)));
        long distance = shared < baseLength && isBefore(key, length, base, shared) ? shared : 2 * MAX_SHARED - shared;
        long next = Bytes.topBytes(Bytes.getLong(key, shared), Math.min(length - shared, Long.BYTES));
        return distance << (Long.SIZE - 1 - DISTANCE_BITS) | next >>> (1 + DISTANCE_BITS);
    }

    /** Compares a key with one that has a byte after those that they share. */
    private static boolean isBefore(byte[] key, int length, byte[] other, int shared) {
        return shared == length || Byte.compareUnsigned(key[shared], other[shared]) < 0;
    }
}
