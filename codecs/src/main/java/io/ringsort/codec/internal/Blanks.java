package io.ringsort.codec.internal;

/** Finds the bytes that end a token, eight at a time: space, tab, line feed, form feed and carriage return. */
public final class Blanks {
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7f * ONES;

    /** Multiplying by this gathers the top bits of eight bytes in the top byte. */
    private static final long GATHER = 0x0002040810204081L;

    private Blanks() {}

    /** Returns a mask whose bit i is set if the byte at {@code from + i} is blank, or lies at or after {@code to}. */
    public static long maskOf(byte[] bytes, int from, int to) {
        int count = Math.min(to - from, Long.SIZE);
        long mask = count == Long.SIZE ? 0 : -1L << count;
        for (int done = 0; done < count; done += Long.BYTES) {
            long word = littleEndianWord(bytes, from + done);
            long others = differs(word, ' ') & differs(word, '\t') & differs(word, '\n') & differs(word | ONES, '\r');
            mask |= (~others & ~LOW_BITS) * GATHER >>> 56 << done;
        }
        return mask;
    }

    /** Sets the top bit of each byte that is not {@code value}. */
    private static long differs(long word, char value) {
        long difference = word ^ (ONES * value);
        return ((difference & LOW_BITS) + LOW_BITS) | difference;
    }

    /** Reads up to eight bytes, as many as the array has. */
    private static long littleEndianWord(byte[] bytes, int at) {
        if (at <= bytes.length - Long.BYTES) {
            return Long.reverseBytes(Bytes.getLong(bytes, at));
        }
        long word = 0;
        for (int i = bytes.length - 1; i >= at; i--) {
            word = word << Byte.SIZE | (bytes[i] & 0xff);
        }
        return word;
    }
}
