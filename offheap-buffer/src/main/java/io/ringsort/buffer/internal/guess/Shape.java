package io.ringsort.buffer.internal.guess;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.PrefixFree;
import io.ringsort.codec.internal.VarInts;

/**
 * A way in which a field of a key may have been written. Where several explain a sample equally well the first is taken,
 * so those that cover more bytes come first.
 *
 * <p>Its methods take any bytes. The field starts at {@code at}, no later than the key's {@code limit}, and a field that
 * would reach beyond that is cut off.
 */
enum Shape {
    /** Bytes after their length, as each of four common encodings writes a length. */
    VINT_STRING(Kind.STRING, 0),
    INT_STRING(Kind.STRING, Integer.BYTES),
    SHORT_STRING(Kind.STRING, Short.BYTES),
    ZIGZAG_STRING(Kind.STRING, 0),

    /** All bytes to the end of the key. */
    REST(Kind.STRING, 0),

    LONG(Kind.SIGNED, Long.BYTES),
    UNSIGNED_LONG(Kind.UNSIGNED, Long.BYTES),
    DOUBLE(Kind.FLOATING, Long.BYTES),
    LITTLE_LONG(Kind.SIGNED, Long.BYTES, true),
    LITTLE_UNSIGNED_LONG(Kind.UNSIGNED, Long.BYTES, true),
    LITTLE_DOUBLE(Kind.FLOATING, Long.BYTES, true),
    INT(Kind.SIGNED, Integer.BYTES),
    UNSIGNED_INT(Kind.UNSIGNED, Integer.BYTES),
    FLOAT(Kind.FLOATING, Integer.BYTES),
    LITTLE_INT(Kind.SIGNED, Integer.BYTES, true),
    LITTLE_UNSIGNED_INT(Kind.UNSIGNED, Integer.BYTES, true),
    LITTLE_FLOAT(Kind.FLOATING, Integer.BYTES, true),
    SHORT(Kind.SIGNED, Short.BYTES),
    UNSIGNED_SHORT(Kind.UNSIGNED, Short.BYTES),
    LITTLE_SHORT(Kind.SIGNED, Short.BYTES, true),

    /** As {@link VarInts} writes a number. */
    VINT(Kind.VARYING, 0),

    /** Seven bits to a byte, lowest first, with the sign in the lowest bit. */
    ZIGZAG(Kind.VARYING, 0),

    BYTE(Kind.SIGNED, Byte.BYTES),
    UNSIGNED_BYTE(Kind.UNSIGNED, Byte.BYTES);

    private enum Kind {
        STRING,
        VARYING,
        SIGNED,
        UNSIGNED,
        FLOATING
    }

    private static final int MAX_ZIGZAG_BYTES = 10;

    private final Kind kind;

    /** The bytes of a number, or of a string's length, if that is fixed. */
    private final int width;

    private final boolean littleEndian;

    Shape(Kind kind, int width) {
        this(kind, width, false);
    }

    Shape(Kind kind, int width, boolean littleEndian) {
        this.kind = kind;
        this.width = width;
        this.littleEndian = littleEndian;
    }

    boolean isString() {
        return kind == Kind.STRING;
    }

    /** Returns the bit that puts an integer at the top of a word in unsigned order, when it is flipped. */
    private long signBit() {
        return kind == Kind.SIGNED ? Long.MIN_VALUE : 0;
    }

    /** Returns the size that the field claims, which is negative or reaches past the limit if it has another shape. */
    long size(byte[] key, int at, int limit) {
        if (kind != Kind.STRING) {
            return numberBytes(key, at, limit);
        }
        long length = length(key, at, limit);
        return length < 0 ? -1 : numberBytes(key, at, limit) + length;
    }

    int end(byte[] key, int at, int limit) {
        return advance(at, size(key, at, limit), limit);
    }

    /**
     * Appends bytes whose unsigned order is the field's, and returns where the field ends.
     *
     * @param closed whether no result may be a prefix of another
     */
    int append(byte[] key, int at, int limit, boolean closed, ByteSink out) {
        int next = Math.min(limit, at + numberBytes(key, at, limit));
        if (kind == Kind.STRING) {
            int end = advance(next, length(key, at, limit), limit);
            int start = out.length();
            out.write(key, next, end - next);
            if (closed && this == REST) {
                /* It also stands for a number with more fields after it, whose zeros are slow to escape. Without escapes, only a
                key that goes on with a zero where another ends is misplaced. */
                out.write(0);
            } else if (closed) {
                PrefixFree.terminate(out, start);
            }
            return end;
        }
        if (kind == Kind.VARYING) {
            appendShortest(this == VINT ? VarInts.read(key, at) : zigzag(key, at, next), out);
        } else {
            appendTop(unsigned(Bytes.topBytes(Bytes.getLong(key, at), next - at)), width, out);
        }
        return next;
    }

    private static int advance(int at, long bytes, int limit) {
        return bytes < 0 || bytes > limit - at ? limit : at + (int) bytes;
    }

    /** Returns the size of a number, or of the one in front of a string. */
    private int numberBytes(byte[] key, int at, int limit) {
        if (this == VINT || this == VINT_STRING) {
            return VarInts.sizeAt(key[at]);
        }
        if (this != ZIGZAG && this != ZIGZAG_STRING) {
            return width;
        }
        int size = 1;
        while (at + size <= limit && size < MAX_ZIGZAG_BYTES && key[at + size - 1] < 0) {
            size++;
        }
        return size;
    }

    private long length(byte[] key, int at, int limit) {
        if (width > 0) {
            return Bytes.getLong(key, at) >>> (Long.SIZE - Byte.SIZE * width);
        }
        if (this == REST) {
            return (long) limit - at;
        }
        return this == VINT_STRING ? VarInts.read(key, at) : zigzag(key, at, at + numberBytes(key, at, limit));
    }

    private static long zigzag(byte[] key, int from, int to) {
        long bits = 0;
        for (int at = to - 1; at >= from; at--) {
            bits = bits << 7 | (key[at] & 0x7f);
        }
        return (bits >>> 1) ^ -(bits & 1);
    }

    /** Turns a fixed number at the top of a word, as it was written, into one in unsigned order. */
    private long unsigned(long written) {
        long bits = littleEndian ? Long.reverseBytes(written) << (Long.SIZE - Byte.SIZE * width) : written;
        return bits ^ (kind == Kind.FLOATING ? bits >> 63 | Long.MIN_VALUE : signBit());
    }

    /** Appends a byte that orders numbers by sign and size, and then only the bytes that the number needs. */
    private static void appendShortest(long number, ByteSink out) {
        int size = Long.BYTES - Long.numberOfLeadingZeros(number ^ (number >> 63)) / Byte.SIZE;
        out.write(number < 0 ? 0x7f - size : 0x80 + size);
        appendTop(number << (Long.SIZE - Byte.SIZE * size), size, out);
    }

    private static void appendTop(long word, int bytes, ByteSink out) {
        Bytes.putLong(out.reserve(bytes), out.length(), word);
        out.setLength(out.length() + bytes);
    }
}
