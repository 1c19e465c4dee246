package io.ringsort.table.internal.dates;

import io.ringsort.codec.internal.ByteSink;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A point in time, or a period by its start. Its sort key is:
 *
 * <pre>
 * | epoch second times 8, plus the kind: 8 | 1 + each pair of the fraction's digits | 00 |
 * </pre>
 *
 * @param fraction the digits after the second's point, of any number
 */
public record Moment(long epochSecond, Kind kind, String fraction) {
    /** What starts at one second, in the order of their keys. A day is the instant at which it starts. */
    enum Kind {
        YEAR,
        MONTH,
        WEEK,
        INSTANT,
        /** It follows {@code epochSecond}, which is a minute's 59th. */
        LEAP_SECOND
    }

    private static final int KIND_BITS = 3;

    /** Returns null for a year, a month or a week. A leap second is the one before it, and digits past the ninth are cut. */
    public @Nullable Instant toInstant() {
        int nanos = fraction.isEmpty() ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9));
        return kind == Kind.INSTANT || kind == Kind.LEAP_SECOND ? Instant.ofEpochSecond(epochSecond, nanos) : null;
    }

    public void appendKey(ByteSink out) {
        appendKey(epochSecond, kind, fraction, out);
    }

    @SuppressWarnings("EnumOrdinal") // the key never outlives a run
    static void appendKey(long epochSecond, Kind kind, String fraction, ByteSink out) {
        out.writeLong((epochSecond << KIND_BITS | kind.ordinal()) ^ Long.MIN_VALUE);
        int digits = fraction.length();
        while (digits > 0 && fraction.charAt(digits - 1) == '0') {
            digits--;
        }
        for (int at = 0; at < digits; at += 2) {
            out.write(1 + 10 * (fraction.charAt(at) - '0') + (at + 1 < digits ? fraction.charAt(at + 1) - '0' : 0));
        }
        out.write(0);
    }
}
