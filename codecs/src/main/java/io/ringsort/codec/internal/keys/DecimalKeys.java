package io.ringsort.codec.internal.keys;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.PrefixFree;
import java.math.BigDecimal;
import java.util.stream.LongStream;

/**
 * Writes a decimal by its value, so that 2.0 and 2.00 get the same bytes.
 *
 * <pre>
 * zero       | 01 |
 * positive   | 02 | digits before the point | 18 digits as a long | 01 | ... | 18 digits | 00 |
 * negative   | 00 | the rest of its magnitude, inverted |
 * </pre>
 */
final class DecimalKeys {
    private static final int LIMB_DIGITS = 18;
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> 10 * power).limit(LIMB_DIGITS).toArray();

    private DecimalKeys() {}

    static void append(BigDecimal number, ByteSink out) {
        out.write(1 + number.signum());
        if (number.signum() == 0) {
            return;
        }
        int start = out.length();
        int digits = number.precision();
        ValueKeys.appendWhole((long) digits - number.scale(), out);
        if (digits <= LIMB_DIGITS) {
            appendLimb(Math.abs(number.unscaledValue().longValue()), digits, false, out);
        } else {
            appendLimbs(number.unscaledValue().abs().toString(), out);
        }
        if (number.signum() < 0) {
            PrefixFree.invert(out, start);
        }
    }

    private static void appendLimbs(String digits, ByteSink out) {
        int end = digits.length();
        while (digits.charAt(end - 1) == '0') {
            end--;
        }
        for (int from = 0, to; from < end; from = to) {
            to = Math.min(from + LIMB_DIGITS, end);
            appendLimb(Long.parseLong(digits, from, to, 10), to - from, to < end, out);
        }
    }

    private static void appendLimb(long limb, int digits, boolean more, ByteSink out) {
        out.writeLong(limb * POWERS_OF_TEN[LIMB_DIGITS - digits]);
        out.writeBoolean(more);
    }
}
