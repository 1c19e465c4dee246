package io.ringsort.table.internal.columns;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.Bytes;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * An exact number that is added to in place, or none. It allocates only beyond the range of a {@code long}.
 * <pre>
 * small   | digits after the point: 5 bits | bytes that follow, less 1: 3 bits | all digits, in two's complement |
 * none    | the same, for a zero with NONE digits after the point |
 * large   | the same with LARGE | its text |
 * </pre>
 *
 * Unlike a VLong, this is read and written without a branch on its size.
 */
public final class Decimal {
    /** On either side of the point. Without a limit, adding 1 to 1e999999999 would fill the heap. */
    static final int MAX_DIGITS = 1000;

    private static final int NONE = 30;
    private static final int LARGE = 31;
    private static final int LONG_DIGITS = 18;

    private int scale = NONE;
    private long unscaled;
    private BigDecimal large = BigDecimal.ZERO;

    public boolean isNone() {
        return scale == NONE;
    }

    void clear() {
        scale = NONE;
        unscaled = 0;
    }

    /** Reads a minus, digits and a point, or returns false if there is anything else, or too much for a {@code long}. */
    boolean tryRead(byte[] cell, int from, int to, byte point) {
        int first = cell[from] == '-' ? from + 1 : from;
        int pointAt = -1;
        long digits = 0;
        for (int at = first; at < to; at++) {
            if (cell[at] >= '0' && cell[at] <= '9') {
                digits = 10 * digits + cell[at] - '0';
            } else if (cell[at] == point && pointAt < 0) {
                pointAt = at;
            } else {
                return false;
            }
        }
        unscaled = first == from ? digits : -digits;
        scale = pointAt < 0 ? 0 : to - pointAt - 1;
        return to - first > (pointAt < 0 ? 0 : 1) && to - first <= LONG_DIGITS;
    }

    /** Returns a number in Java's syntax, or null if it is not finite or is past the limit. */
    static @Nullable BigDecimal parse(String plain) {
        try {
            BigDecimal number = plain.length() > 2 * MAX_DIGITS + 2 ? null : new BigDecimal(plain);
            return number == null
                            || number.scale() > MAX_DIGITS
                            || (long) number.precision() - number.scale() > MAX_DIGITS
                    ? null
                    : number;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    public void set(BigDecimal number) {
        large = number.scale() < 0 ? number.setScale(0) : number;
        boolean small = large.precision() <= LONG_DIGITS && large.scale() <= LONG_DIGITS;
        scale = small ? large.scale() : LARGE;
        unscaled = small ? large.unscaledValue().longValue() : 0;
    }

    public BigDecimal get() {
        return scale == LARGE ? large : BigDecimal.valueOf(unscaled, scale);
    }

    /** The sum has as many digits after its point as the term with the most. None adds nothing. */
    public void add(Decimal other) {
        if (isNone()) {
            scale = other.scale;
            unscaled = other.unscaled;
            large = other.large;
        } else if (!other.isNone() && (scale == LARGE || other.scale == LARGE || !tryAddSmall(other))) {
            set(get().add(other.get()));
        }
    }

    private boolean tryAddSmall(Decimal other) {
        int common = Math.max(scale, other.scale);
        try {
            unscaled = Math.addExact(digitsAt(common), other.digitsAt(common));
            scale = common;
            return true;
        } catch (ArithmeticException e) {
            return false;
        }
    }

    private long digitsAt(int largerScale) {
        long digits = unscaled;
        for (int at = scale; at < largerScale; at++) {
            digits = Math.multiplyExact(digits, 10L);
        }
        return digits;
    }

    public void write(ByteSink out) {
        int spareBytes = (Long.numberOfLeadingZeros(unscaled ^ unscaled >> Long.SIZE - 1) - 1) / Byte.SIZE;
        byte[] bytes = out.reserve(1 + Long.BYTES);
        int start = out.length();
        bytes[start] = (byte) (scale << 3 | Long.BYTES - 1 - spareBytes);
        Bytes.putLong(bytes, start + 1, unscaled << Byte.SIZE * spareBytes);
        out.setLength(start + 1 + Long.BYTES - spareBytes);
        if (scale == LARGE) {
            out.writeString(large.toString());
        }
    }

    /** Reads from an array that has {@link Bytes#SLACK}. */
    public Decimal read(ByteSource in) {
        int first = in.readUnsignedByte();
        int size = 1 + (first & 7);
        scale = first >> 3;
        unscaled = Bytes.getLong(in.array(), in.take(size)) >> Byte.SIZE * (Long.BYTES - size);
        if (scale == LARGE) {
            large = new BigDecimal(in.readString());
        }
        return this;
    }

    /** Appends it with no exponent. None is nothing. */
    public void print(char point, ByteSink out) {
        if (scale == LARGE) {
            out.write(large.toPlainString().replace('.', point).getBytes(US_ASCII));
        } else if (!isNone()) {
            print(unscaled, scale, point, out);
        }
    }

    /** Appends {@code digits}, with {@code point} before the last {@code scale} of them. */
    public static void print(long digits, int scale, char point, ByteSink out) {
        if (digits < 0) {
            out.write('-');
        }
        int count = 1;
        for (long rest = digits / 10; rest != 0; rest /= 10) {
            count++;
        }
        int length = Math.max(count, scale + 1) + (scale > 0 ? 1 : 0);
        byte[] bytes = out.reserve(length);
        int start = out.length();
        long rest = digits;
        for (int fromEnd = 0; fromEnd < length; fromEnd++) {
            boolean isPoint = fromEnd == scale && scale > 0;
            bytes[start + length - 1 - fromEnd] = (byte) (isPoint ? point : '0' + Math.abs(rest % 10));
            rest = isPoint ? rest : rest / 10;
        }
        out.setLength(start + length);
    }
}
