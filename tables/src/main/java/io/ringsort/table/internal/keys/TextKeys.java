package io.ringsort.table.internal.keys;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/** The sort keys of text: as it is, as a month, and shuffled. */
public final class TextKeys {
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = ONES << 7;
    private static final int MONTH_LETTERS = 3;
    private static final byte[] MONTHS = "JANFEBMARAPRMAYJUNJULAUGSEPOCTNOVDEC".getBytes(US_ASCII);

    private TextKeys() {}

    public static int skipBlanks(byte[] line, int from, int to) {
        int at = from;
        while (at < to && isBlank(line[at])) {
            at++;
        }
        return at;
    }

    /** A line can hold a newline under {@code -z}. */
    public static boolean isBlank(byte b) {
        return b <= ' ' && (b == ' ' || b == '\t' || b == '\n');
    }

    static boolean isDigit(int b) {
        return b >= '0' && b <= '9';
    }

    static boolean isLetter(int b) {
        return (b | ' ') >= 'a' && (b | ' ') <= 'z';
    }

    /** Turns a to z into A to Z, from {@code start} on. */
    static void fold(ByteSink text, int start) {
        byte[] bytes = text.array();
        for (int at = start; at < text.length(); at += Long.BYTES) { // the last word ends in the sink's slack
            Bytes.putLong(bytes, at, toUpperCase(Bytes.getLong(bytes, at)));
        }
    }

    /** Clears bit 5 of each byte from a to z. The sums carry into a byte's top bit when it reaches a, or passes z. */
    private static long toUpperCase(long word) {
        long low = word & ~HIGH_BITS;
        long lowerCase = (low + (0x80 - 'a') * ONES) & ~(low + (0x7f - 'z') * ONES) & ~word & HIGH_BITS;
        return word ^ lowerCase >>> 2;
    }

    /** Appends the number of the month whose first three letters follow the blanks, in any case, or 0. */
    static void appendMonth(byte[] line, int from, int to, ByteSink out) {
        int start = skipBlanks(line, from, to);
        long letters = Bytes.topBytes(toUpperCase(Bytes.getLong(line, start)), Math.min(to - start, MONTH_LETTERS));
        int month = MONTHS.length / MONTH_LETTERS;
        while (month > 0 && letters != nameOf(month)) {
            month--;
        }
        out.write(month);
    }

    private static long nameOf(int month) {
        int at = (month - 1) * MONTH_LETTERS;
        return (long) (MONTHS[at] << 16 | MONTHS[at + 1] << 8 | MONTHS[at + 2]) << 40;
    }

    /** Puts a hash in front of the text from {@code start} on. The text stays, so that two with one hash do not mix. */
    static void shuffle(long seed, ByteSink text, int start) {
        int length = text.length() - start;
        byte[] bytes = text.reserve(Long.BYTES);
        long hash = mix(seed + length);
        for (int done = 0; done < length; done += Long.BYTES) {
            hash = mix(hash + Bytes.topBytes(Bytes.getLong(bytes, start + done), Math.min(length - done, Long.BYTES)));
        }
        System.arraycopy(bytes, start, bytes, start + Long.BYTES, length);
        Bytes.putLong(bytes, start, hash);
        text.setLength(start + Long.BYTES + length);
    }

    /** Each bit of the result depends on every bit of {@code word}. */
    private static long mix(long word) {
        long mixed = word;
        for (int round = 0; round < 3; round++) {
            mixed = (mixed ^ mixed >>> 31) * 0x9e3779b97f4a7c15L;
        }
        return mixed ^ mixed >>> 32;
    }
}
