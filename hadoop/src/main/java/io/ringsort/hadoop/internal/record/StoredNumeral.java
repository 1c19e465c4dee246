package io.ringsort.hadoop.internal.record;

import static io.ringsort.hadoop.internal.record.Numerals.MANY_DIGITS;
import static io.ringsort.hadoop.internal.record.Numerals.MASKED;
import static io.ringsort.hadoop.internal.record.Numerals.NO_DIGITS;
import static io.ringsort.hadoop.internal.record.Numerals.POINT;
import static io.ringsort.hadoop.internal.record.Numerals.isDigit;

import io.ringsort.codec.internal.Bytes;

/** A view of what {@link Numerals} wrote, which compares numbers of any two styles as Hadoop does. */
final class StoredNumeral {
    private static final int FRACTION_END = 0;

    private byte[] bytes = {};
    private boolean negative;

    /** All ones if the bytes are inverted, by the sign or by {@code r} but not both. */
    private int inversion;

    private int start;
    private int tail;

    /** Moves to the number at {@code offset}, and returns where it ends. */
    int wrap(byte[] sortKey, int offset, boolean reversed) {
        bytes = sortKey;
        start = offset;
        inversion = sortKey[offset] < 0 ? 0 : -1;
        negative = (inversion != 0) != reversed;
        boolean many = at(offset) == MANY_DIGITS;
        int digits = many ? Bytes.getInt(sortKey, offset + 1) ^ inversion : at(offset) - NO_DIGITS;
        tail = offset + 1 + (many ? Integer.BYTES : 0) + (digits + 1) / 2;
        if (!hasPoint()) {
            return tail + 2;
        }
        int end = tail + 1;
        while (at(end) != FRACTION_END) {
            end++;
        }
        return end + 1;
    }

    /** Compares the numbers themselves, whether or not their field is reversed. */
    int compareTo(StoredNumeral other) {
        if (negative != other.negative) {
            return isZero() && other.isZero() ? 0 : negative ? -1 : 1;
        }
        int order = compareDigits(other);
        if (order == 0) {
            order = compareTails(other);
        }
        return negative ? -order : order;
    }

    private int compareDigits(StoredNumeral other) {
        int order = 0;
        for (int i = 0; order == 0 && start + i < tail; i++) {
            order = at(start + i) - other.at(other.start + i);
        }
        return order;
    }

    private int compareTails(StoredNumeral other) {
        if (hasPoint() && other.hasPoint()) {
            return compareFractions(other);
        }
        if (hasPoint() || other.hasPoint()) {
            return Boolean.compare(hasFraction(), other.hasFraction());
        }
        if (isEmptyBeforePoint() || other.isEmptyBeforePoint()) {
            return Boolean.compare(at(tail) == MASKED, other.at(other.tail) == MASKED);
        }
        return at(tail + 1) - other.at(other.tail + 1);
    }

    /** Hadoop goes on to the first difference, even past bytes that are not digits. */
    private int compareFractions(StoredNumeral other) {
        int here = tail + 1;
        int there = other.tail + 1;
        while (at(here) == other.at(there) && at(here) != FRACTION_END) {
            here++;
            there++;
        }
        int left = at(here);
        int right = other.at(there);
        if (left == FRACTION_END || right == FRACTION_END) {
            return Boolean.compare(isAboveZeroFrom(here), other.isAboveZeroFrom(there));
        }
        return isDigit(left) && isDigit(right) ? left - right : Boolean.compare(isDigit(left), isDigit(right));
    }

    private boolean isZero() {
        return at(start) == NO_DIGITS && !hasFraction();
    }

    private boolean hasPoint() {
        return at(tail) == POINT;
    }

    private boolean hasFraction() {
        return hasPoint() && isAboveZeroFrom(tail + 1);
    }

    private boolean isEmptyBeforePoint() {
        return at(tail + 1) + Byte.MIN_VALUE == '.';
    }

    private boolean isAboveZeroFrom(int offset) {
        int first = offset;
        while (at(first) == '0') {
            first++;
        }
        return isDigit(at(first));
    }

    private int at(int offset) {
        return (bytes[offset] ^ inversion) & 0xff;
    }
}
