package io.ringsort.hadoop.internal.record;

import io.ringsort.codec.internal.Bytes;
import java.util.Arrays;

/**
 * Finds the bytes that a {@link KeyField} picks out of a text, exactly where Hadoop does. That is not where one would
 * expect with a separator of several bytes: Hadoop looks for the next one from the second byte of the last, and then
 * adds its whole length, so each field lies further off than the one before.
 */
final class FieldFinder {
    static final int MISSING = -1;

    private final byte[] separator;

    FieldFinder(byte[] separator) {
        this.separator = separator;
    }

    /** Returns where {@code key} starts, or {@link #MISSING} unless that is on a byte of the text. */
    int start(KeyField key, byte[] text, int from, int to) {
        int field = afterSeparators(key.firstField() - 1, text, from, to);
        long start = field + drift(key.firstField()) + key.firstByte() - 1;
        return field != MISSING && start < to ? (int) start : MISSING;
    }

    /** Returns where {@code key} ends, which may be in a later field, or before it starts. */
    int end(KeyField key, byte[] text, int from, int to) {
        int field = key.lastField() == 0 ? MISSING : afterSeparators(key.lastField() - 1, text, from, to);
        if (field == MISSING) {
            return to;
        }
        long end = key.lastByte() > 0 ? (long) field + key.lastByte() : nextSeparator(text, field, to);
        return (int) Math.min(to, end + drift(key.lastField()));
    }

    private long drift(int field) {
        return (field - 1L) * (separator.length - 1);
    }

    private int afterSeparators(int count, byte[] text, int from, int to) {
        int at = from;
        for (int passed = 0; passed < count; passed++) {
            at = nextSeparator(text, at, to) + 1;
            if (at > to) {
                return MISSING;
            }
        }
        return at;
    }

    /** Returns {@code to} if there is none. */
    private int nextSeparator(byte[] text, int from, int to) {
        int length = separator.length;
        int limit = to - length + 1;
        int at = Bytes.indexOf(text, from, limit, separator[0]);
        while (length > 1 && at >= 0 && !Arrays.equals(text, at, at + length, separator, 0, length)) {
            at = Bytes.indexOf(text, at + 1, limit, separator[0]);
        }
        return at < 0 ? to : at;
    }
}
