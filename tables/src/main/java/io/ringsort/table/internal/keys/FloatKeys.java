package io.ringsort.table.internal.keys;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.PrefixFree;
import java.math.BigInteger;

/**
 * The sort keys of {@code -g}. GNU sort reads a number as C's {@code strtold} does, so two are equal if they round to one
 * {@code long double}, which on x86 has 64 significant bits.
 *
 * <pre>
 * no number, NaN, zero   | its class |
 * any other              | its class | binary exponent: 2 | significand: 8 |, the last two inverted if it is negative
 * </pre>
 */
final class FloatKeys {
    private static final int NO_NUMBER = 0;
    private static final int NAN = 1;
    private static final int NEGATIVE = 3;
    private static final int ZERO = 4;
    private static final int POSITIVE = 5;

    /** The exponents of the leading bit of infinity, and of the last bit of the smallest number. */
    private static final int INFINITE = 16384;

    private static final int LEAST = -16445;

    /** No number that lies halfway between two others has more significant digits. */
    private static final int MAX_DIGITS = 12_000;

    private static final long HUGE_EXPONENT = 1L << 40;
    private static final double BITS_PER_DIGIT = Math.log(10) / Math.log(2);

    private final byte[] line;
    private final int to;
    private final StringBuilder digits = new StringBuilder();
    private int at;

    /** The number is its digits times the radix to this power. */
    private long shift;

    private FloatKeys(byte[] line, int from, int to) {
        this.line = line;
        this.to = to;
        at = from;
    }

    static void append(byte[] line, int from, int to, ByteSink out) {
        new FloatKeys(line, from, to).appendTo(out);
    }

    private int peek(int ahead) {
        return at + ahead < to ? line[at + ahead] : 0;
    }

    private boolean skip(String lowerCase) {
        for (int i = 0; i < lowerCase.length(); i++) {
            if ((TextKeys.isLetter(peek(i)) ? peek(i) | ' ' : peek(i)) != lowerCase.charAt(i)) {
                return false;
            }
        }
        at += lowerCase.length();
        return true;
    }

    private boolean skipSign() {
        return !skip("+") && skip("-");
    }

    private void appendTo(ByteSink out) {
        while (peek(0) == ' ' || (peek(0) >= '\t' && peek(0) <= '\r')) {
            at++;
        }
        boolean negative = skipSign();
        if (skip("nan")) {
            out.write(negative ? NAN + 1 : NAN);
        } else if (skip("inf")) {
            write(negative, INFINITE, 0, out);
        } else if (skip("0x")) {
            readDigits(16); // with none, the 0 is the number
            appendRounded(negative, 16, 0, 4 * shift + readExponent("p"), out);
        } else if (readDigits(10)) {
            appendRounded(negative, 10, shift + readExponent("e"), 0, out);
        } else {
            out.write(NO_NUMBER);
        }
    }

    /** Keeps the significant digits, and for those past the most that can matter a 1 if any is not zero. */
    private boolean readDigits(int radix) {
        boolean any = false;
        boolean inFraction = false;
        for (; Character.digit(peek(0), radix) >= 0 || (peek(0) == '.' && !inFraction); at++) {
            char next = (char) peek(0);
            if (next == '.') {
                inFraction = true;
                continue;
            }
            any = true;
            shift -= inFraction ? 1 : 0;
            if (digits.length() > MAX_DIGITS) {
                shift++;
                if (next != '0') {
                    digits.setCharAt(MAX_DIGITS, '1');
                }
            } else if (next != '0' || digits.length() > 0) {
                digits.append(next);
            }
        }
        return any;
    }

    private long readExponent(String letter) {
        if (!skip(letter)) {
            return 0;
        }
        boolean negative = skipSign();
        long exponent = 0;
        for (; TextKeys.isDigit(peek(0)); at++) {
            exponent = Math.min(HUGE_EXPONENT, 10 * exponent + peek(0) - '0');
        }
        return negative ? -exponent : exponent;
    }

    private void appendRounded(boolean negative, int radix, long tens, long twos, ByteSink out) {
        BigInteger whole = digits.length() == 0 ? BigInteger.ZERO : new BigInteger(digits.toString(), radix);
        double aboutLog2 = whole.bitLength() + BITS_PER_DIGIT * (double) tens + (double) twos;
        if (whole.signum() == 0 || aboutLog2 < LEAST - 2) {
            out.write(ZERO);
        } else if (aboutLog2 > INFINITE + 2) {
            write(negative, INFINITE, 0, out);
        } else if (tens >= 0) {
            round(negative, whole.multiply(BigInteger.TEN.pow((int) tens)), (int) twos, out);
        } else {
            BigInteger divisor = BigInteger.TEN.pow((int) -tens);
            int extra = Math.max(0, Long.SIZE + 3 + divisor.bitLength() - whole.bitLength());
            BigInteger[] parts = whole.shiftLeft(extra).divideAndRemainder(divisor);
            round(negative, parts[1].signum() == 0 ? parts[0] : parts[0].setBit(0), -extra, out);
        }
    }

    /** Rounds {@code bits} times two to the power of {@code twos}, with ties to even. */
    private static void round(boolean negative, BigInteger bits, int twos, ByteSink out) {
        int dropped = Math.max(0, Math.max(bits.bitLength() - Long.SIZE, LEAST - twos));
        BigInteger kept = bits.shiftRight(dropped);
        if (dropped > 0 && bits.testBit(dropped - 1) && (kept.testBit(0) || bits.getLowestSetBit() < dropped - 1)) {
            kept = kept.add(BigInteger.ONE);
        }
        int exponent = kept.bitLength() - 1 + dropped + twos;
        if (kept.signum() == 0) {
            out.write(ZERO);
        } else if (exponent >= INFINITE) {
            write(negative, INFINITE, 0, out);
        } else {
            write(
                    negative,
                    exponent,
                    kept.shiftLeft(Long.SIZE - kept.bitLength()).longValue(),
                    out);
        }
    }

    private static void write(boolean negative, int exponent, long significand, ByteSink out) {
        out.write(negative ? NEGATIVE : POSITIVE);
        int start = out.length();
        out.writeShort(exponent - LEAST);
        out.writeLong(significand);
        PrefixFree.invertIf(negative ? 1 : 0, out, start);
    }
}
