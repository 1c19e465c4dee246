package io.ringsort.cli.sort;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.PrefixFree;

/**
 * Writes parts of a line as bytes whose unsigned order is the order asked for. No result is a prefix of another, so
 * several can follow each other, and inverting one reverses its order.
 *
 * <pre>
 * text       | the bytes, made {@link PrefixFree} |
 * zero       | 80 |
 * positive   | 81 + integer digits, or FF and their count in 4 bytes | a nibble of digit + 1 each | zero nibbles |
 * negative   | its magnitude, inverted |
 * </pre>
 *
 * A number's digits have no leading zeros before the point and no trailing zeros after it, so any length is exact.
 */
final class SortKeys {
    private static final int ZERO = 0x80;
    private static final int POSITIVE = 0x81;
    private static final int LONG_INTEGER = 0xff;

    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = ONES << 7;

    private SortKeys() {}

    static void appendText(byte[] line, int from, int to, boolean folded, ByteSink out) {
        int start = out.length();
        out.write(line, from, to - from);
        if (folded) {
            byte[] bytes = out.array();
            for (int at = start; at < out.length(); at += Long.BYTES) { // the last word ends in the sink's slack
                Bytes.putLong(bytes, at, toUpperCase(Bytes.getLong(bytes, at)));
            }
        }
        PrefixFree.terminate(out, start);
    }

    /** Clears bit 5 of each byte from a to z. The sums carry into a byte's top bit when it reaches a, or passes z. */
    private static long toUpperCase(long word) {
        long low = word & ~HIGH_BITS;
        long lowerCase = (low + (0x80 - 'a') * ONES) & ~(low + (0x7f - 'z') * ONES) & ~word & HIGH_BITS;
        return word ^ lowerCase >>> 2;
    }

    /** Reads blanks, a minus, digits, a point and digits, each optional. Text that starts with no number is zero. */
    static void appendNumber(byte[] line, int from, int to, ByteSink out) {
        int integer = Fields.skipBlanks(line, from, to);
        boolean negative = integer < to && line[integer] == '-';
        if (negative) {
            integer++;
        }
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
        appendDigits(line, integer, end, out);
        if (negative) {
            PrefixFree.invert(out, start);
        }
    }

    private static int skipDigits(byte[] line, int from, int to) {
        int at = from;
        while (at < to && line[at] >= '0' && line[at] <= '9') {
            at++;
        }
        return at;
    }

    /** Returns the index after the last digit of the fraction that is not zero, or the point's if there is none. */
    private static int significantEnd(byte[] line, int point, int to) {
        int end = skipDigits(line, point + 1, to);
        while (line[end - 1] == '0') {
            end--;
        }
        return end == point + 1 ? point : end;
    }

    private static void appendDigits(byte[] line, int from, int to, ByteSink out) {
        byte[] target = out.reserve((to - from) / 2 + 1);
        int length = out.length();
        int pending = 0;
        for (int at = from; at < to; at++) {
            if (line[at] == '.') {
                continue;
            }
            int nibble = line[at] - '0' + 1;
            if (pending == 0) {
                pending = nibble << 4;
            } else {
                target[length++] = (byte) (pending | nibble);
                pending = 0;
            }
        }
        target[length++] = (byte) pending;
        out.setLength(length);
    }
}
