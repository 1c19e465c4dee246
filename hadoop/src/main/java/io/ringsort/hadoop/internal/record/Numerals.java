package io.ringsort.hadoop.internal.record;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.PrefixFree;

/**
 * Writes sort keys for the numbers of {@code KeyFieldBasedComparator}, whose order is not that of their values, nor even
 * transitive. Two whole numbers of equal value are compared by one more byte: the one after their digits, or their first
 * if there is none. So {@code 07} comes before {@code 7}, and yet both equal {@code 7.0}.
 *
 * <p>No bytes can have that order. But a program writes its numbers in one <i>style</i>, and among numbers of one style
 * the unsigned order of these bytes is Hadoop's. They also keep all that Hadoop looks at, so that {@link StoredNumeral}
 * can compare numbers of any style.
 *
 * <pre>
 * | sign and number of digits: 1 or 5 | the digits before the point, without leading zeros, two to a byte | tail |
 *
 * tail   | WHOLE or MASKED | the byte that breaks ties |
 *        | POINT           | all that follows the point, prefix-free |
 * </pre>
 *
 * All of it is inverted for a negative number, so the first byte is above 127 for any other.
 */
final class Numerals {
    static final int NO_DIGITS = 0x80;

    /** The number of digits follows. It is not 0xff, whose inverse marks a missing field. */
    static final int MANY_DIGITS = 0xfe;

    static final int WHOLE = 0;

    /** No number, but one byte hides one, as in {@code $5}. Hadoop sees it when the other is empty before a point. */
    static final int MASKED = 1;

    static final int POINT = 2;

    /** A set of styles. Bit n, up to {@link #MAX_PLACES}, is for exactly n places after the point. */
    static final long ANY_STYLE = -1;

    static final long NO_STYLE = 0;
    private static final int MAX_PLACES = 62;

    /** As {@code 7} and {@code 7.5}, or whole numbers in any spelling. */
    private static final long SHORTEST = 1;

    /** As {@code 7.0} and {@code 7.25}. */
    private static final long SHORTEST_WITH_POINT = 1L << (MAX_PLACES + 1);

    private Numerals() {}

    /** Appends a number's sort key and returns the styles it fits. As in Hadoop, even an empty one has a first byte. */
    static long append(byte[] text, int from, int to, ByteSink out) {
        boolean negative = text[from] == '-';
        int first = skipZeros(text, negative ? from + 1 : from, to);
        int end = skipDigits(text, first, to);
        int start = out.length();
        appendDigits(text, first, end, out);

        boolean zero = first == end;
        long styles;
        if (end < to && text[end] == '.') {
            styles = appendFraction(text, end + 1, to, out);
            zero = zero && !startsAboveZero(text, end + 1, to);
        } else {
            byte tieBreaker = text[end < to ? end : from];
            boolean masked = zero && startsAboveZero(text, end + 1, to);
            out.write(masked ? MASKED : WHOLE);
            out.write(tieBreaker - Byte.MIN_VALUE); // Hadoop compares it with its sign
            styles = masked || tieBreaker == '.' ? NO_STYLE : SHORTEST;
        }
        if (!negative) {
            return styles;
        }
        PrefixFree.invert(out, start);
        return zero ? NO_STYLE : styles;
    }

    private static void appendDigits(byte[] text, int from, int to, ByteSink out) {
        int count = to - from;
        if (count < MANY_DIGITS - NO_DIGITS) {
            out.write(NO_DIGITS + count);
        } else {
            out.write(MANY_DIGITS);
            out.writeInt(count);
        }
        int at = from;
        if (count % 2 == 1) {
            out.write(text[at++] - '0');
        }
        for (; at < to; at += 2) {
            out.write((text[at] - '0') * 10 + text[at + 1] - '0');
        }
    }

    private static long appendFraction(byte[] text, int from, int to, ByteSink out) {
        int places = to - from;
        out.write(POINT);
        int start = out.length();
        out.write(text, from, places);
        PrefixFree.terminate(out, start);
        if (places == 0 || skipDigits(text, from, to) < to) {
            return NO_STYLE;
        }
        long fixed = places <= MAX_PLACES ? 1L << places : NO_STYLE;
        if (text[to - 1] != '0') {
            return fixed | SHORTEST | SHORTEST_WITH_POINT;
        }
        return places == 1 ? fixed | SHORTEST_WITH_POINT : fixed;
    }

    private static boolean startsAboveZero(byte[] text, int from, int to) {
        int first = skipZeros(text, from, to);
        return first < to && isDigit(text[first]);
    }

    private static int skipZeros(byte[] text, int from, int to) {
        int at = from;
        while (at < to && text[at] == '0') {
            at++;
        }
        return at;
    }

    private static int skipDigits(byte[] text, int from, int to) {
        int at = from;
        while (at < to && isDigit(text[at])) {
            at++;
        }
        return at;
    }

    static boolean isDigit(int b) {
        return b >= '0' && b <= '9';
    }
}
