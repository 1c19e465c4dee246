package io.ringsort.table.internal.keys;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.PrefixFree;

/**
 * Writes decimal numbers as sort keys, exactly, whatever their length.
 *
 * <pre>
 * zero       | 80 |
 * positive   | 81 + integer digits, or FF and their count in 4 bytes | integer digits | fraction digits | end |
 * negative   | its magnitude, inverted |
 * </pre>
 *
 * A digit is a nibble of its value + 1. Each part is padded to whole bytes with a zero nibble, and the fraction ends with
 * at least one. A number's digits have no leading zeros before the point and no trailing zeros after it, so any length is exact.
 */
final class NumberKeys {
    private static final String UNITS = "KMGTPEZY";
    private static final int ZERO = 0x80;
    private static final int POSITIVE = 0x81;
    private static final int LONG_INTEGER = 0xff;

    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = ONES << 7;

    private NumberKeys() {}

    /** Reads blanks, a minus, digits, a point and digits, each optional. Text that starts with no number is zero. */
    static void appendNumber(byte[] line, int from, int to, ByteSink out) {
        int integer = TextKeys.skipBlanks(line, from, to);
        int minus = integer < to ? isZero(line[integer] ^ '-') : 0; // a number, since signs are coin tosses to a branch
        integer += minus;
        while (integer < to && line[integer] == '0') {
            integer++;
        }
        int point = skipDigits(line, integer, to);
        int end = point < to && line[point] == '.' ? significantEnd(line, point, to) : point;
        if (end == integer) {
            out.write(ZERO);
            return;
        }
        int start = out.length();
        int integerDigits = point - integer;
        if (integerDigits < LONG_INTEGER - POSITIVE) {
            out.write(POSITIVE + integerDigits);
        } else {
            out.write(LONG_INTEGER);
            out.writeInt(integerDigits);
        }
        appendDigits(line, integer, integerDigits, (integerDigits + 1) / 2, out);
        int fractionDigits = Math.max(0, end - point - 1);
        appendDigits(line, point + 1, fractionDigits, fractionDigits / 2 + 1, out);
        PrefixFree.invertIf(minus, out, start);
    }

    /** A size such as {@code 1.5G} sorts by its sign, then by its unit, and only then by its number. Zero has no unit. */
    static void appendSize(byte[] line, int from, int to, boolean folded, ByteSink out) {
        int start = TextKeys.skipBlanks(line, from, to);
        boolean negative = start < to && line[start] == '-';
        int end = skipDigits(line, negative ? start + 1 : start, to);
        end = end < to && line[end] == '.' ? skipDigits(line, end + 1, to) : end;
        int letter = end < to ? line[end] : 0;
        int unit = 1 + UNITS.indexOf(letter == 'k' || (folded && letter >= 'a') ? letter - ('a' - 'A') : letter);
        int at = out.length();
        out.write(ZERO);
        appendNumber(line, from, to, out);
        if (out.array()[at + 1] != (byte) ZERO) {
            out.array()[at] = (byte) (negative ? ZERO - unit : ZERO + unit);
        }
    }

    private static int isZero(int difference) {
        return ((difference & 0xff) - 1) >>> 31;
    }

    private static int skipDigits(byte[] line, int from, int to) {
        int at = from;
        for (int digits = Long.BYTES; digits == Long.BYTES && at < to; at += digits) {
            long values = Bytes.getLittleEndianLong(line, at) ^ ONES * '0';
            digits = Long.numberOfTrailingZeros((values + (0x80 - 10) * ONES | values) & HIGH_BITS) / Byte.SIZE;
        }
        return Math.min(at, to);
    }

    /** Returns the index after the last digit of the fraction that is not zero, or the point's if there is none. */
    private static int significantEnd(byte[] line, int point, int to) {
        int end = skipDigits(line, point + 1, to);
        while (line[end - 1] == '0') {
            end--;
        }
        return end == point + 1 ? point : end;
    }

    /** Appends {@code count} digits, eight at a time, and zero nibbles up to {@code size} bytes. */
    private static void appendDigits(byte[] line, int from, int count, int size, ByteSink out) {
        byte[] target = out.reserve(size);
        int start = out.length();
        int done = 0;
        do {
            long digits = (Bytes.getLong(line, from + done) & 0x0f * ONES) + ONES;
            Bytes.putInt(
                    target, start + done / 2, lowNibbles(Bytes.topBytes(digits, Math.min(count - done, Long.BYTES))));
            done += Long.BYTES;
        } while (done <= count);
        out.setLength(start + size);
    }

    private static int lowNibbles(long word) {
        long bytes = (word | word >>> 4) & 0x00ff00ff00ff00ffL;
        long shorts = (bytes | bytes >>> 8) & 0x0000ffff0000ffffL;
        return (int) (shorts | shorts >>> 16);
    }
}
