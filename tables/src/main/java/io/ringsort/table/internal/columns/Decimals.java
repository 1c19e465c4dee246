package io.ringsort.table.internal.columns;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.PrefixFree;

/**
 * The sort keys of decimal numbers such as {@code -1.5e3}, exactly, whatever their length. Unlike {@code -n}, it takes nothing else for one.
 *
 * <pre>
 * zero       | 80 |
 * positive   | exponent | 1 + each pair of digits | 00 |     for 0.digits times 10 to the exponent
 * infinity   | FF |
 * negative   | its magnitude, inverted |
 * exponent   | one byte between 81 and FE; or 81 if it is too small for that and FE if too large, then 8 bytes |
 * </pre>
 *
 * The digits have no zeros at either end, so equal numbers have equal keys.
 */
final class Decimals {
    private static final int ZERO = 0x80;
    private static final int TINY = 0x81;
    private static final int EXPONENT_ZERO = 0xc0;
    private static final int HUGE = 0xfe;
    private static final int INFINITY = 0xff;
    private static final long MAX_EXPONENT = Long.MAX_VALUE / 100;
    private static final long MALFORMED = Long.MIN_VALUE;

    private Decimals() {}

    /** As the other, for a number with a point, or an infinity. */
    static boolean append(String number, int shift, ByteSink out) {
        byte[] bytes = number.getBytes(ISO_8859_1);
        return bytes.length > 0
                && (append(bytes, 0, bytes.length, (byte) '.', shift, out) || appendInfinity(number, out));
    }

    /** Appends the key of {@code inf} and its like, or returns false if {@code number} is anything else. */
    static boolean appendInfinity(String number, ByteSink out) {
        boolean negative = number.startsWith("-") || number.startsWith("\u2212");
        String word = number.substring(negative || number.startsWith("+") ? 1 : 0);
        boolean infinite = word.equalsIgnoreCase("inf") || word.equalsIgnoreCase("infinity") || word.equals("\u221e");
        if (infinite) {
            out.write(negative ? ~INFINITY : INFINITY);
        }
        return infinite;
    }

    /** Appends the key of {@code [from, to)} times 10 to the {@code shift}, or returns false and nothing if that is no number. */
    static boolean append(byte[] cell, int from, int to, byte point, int shift, ByteSink out) {
        int minus = cell[from] == '-' ? 1 : 0;
        int first = from + (cell[from] == '+' ? 1 : minus);
        int integerEnd = skipDigits(cell, first, to);
        boolean hasPoint = integerEnd < to && cell[integerEnd] == point;
        int end = hasPoint ? skipDigits(cell, integerEnd + 1, to) : integerEnd;
        long exponent = end == to ? 0 : readExponent(cell, end, to);
        if (end - first == (hasPoint ? 1 : 0) || exponent == MALFORMED) {
            return false;
        }
        while (first < end && (cell[first] == '0' || first == integerEnd)) {
            first++;
        }
        if (first == end) {
            out.write(ZERO);
            return true;
        }
        while (cell[end - 1] == '0' || end - 1 == integerEnd) {
            end--;
        }
        int start = out.length();
        appendExponent(exponent + shift + integerEnd - first + (first > integerEnd ? 1 : 0), out);
        appendDigits(cell, first, end, integerEnd, out);
        PrefixFree.invertIf(minus, out, start);
        return true;
    }

    private static int skipDigits(byte[] cell, int from, int to) {
        int at = from;
        while (at < to && cell[at] >= '0' && cell[at] <= '9') {
            at++;
        }
        return at;
    }

    private static long readExponent(byte[] cell, int letter, int to) {
        int first = letter + 1 < to && (cell[letter + 1] == '-' || cell[letter + 1] == '+') ? letter + 2 : letter + 1;
        if ((cell[letter] != 'e' && cell[letter] != 'E') || first == to || skipDigits(cell, first, to) < to) {
            return MALFORMED;
        }
        long exponent = 0;
        for (int at = first; at < to; at++) {
            exponent = 10 * exponent + cell[at] - '0';
            if (exponent > MAX_EXPONENT) {
                return MALFORMED;
            }
        }
        return cell[letter + 1] == '-' ? -exponent : exponent;
    }

    private static void appendExponent(long exponent, ByteSink out) {
        long code = Math.max(TINY, Math.min(HUGE, EXPONENT_ZERO + exponent));
        out.write((int) code);
        if (code == TINY || code == HUGE) {
            out.writeLong(exponent ^ Long.MIN_VALUE);
        }
    }

    private static void appendDigits(byte[] cell, int from, int to, int pointAt, ByteSink out) {
        byte[] key = out.reserve((to - from) / 2 + 2);
        int length = out.length();
        for (int at = from; at < to; ) {
            at += at == pointAt ? 1 : 0;
            int tens = cell[at++] - '0';
            at += at == pointAt ? 1 : 0;
            int ones = at < to ? cell[at++] - '0' : 0;
            key[length++] = (byte) (1 + 10 * tens + ones);
        }
        key[length] = 0;
        out.setLength(length + 1);
    }
}
