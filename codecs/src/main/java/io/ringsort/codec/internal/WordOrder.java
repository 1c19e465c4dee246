package io.ringsort.codec.internal;

import static io.ringsort.codec.internal.FieldFormat.VARIABLE;

import io.ringsort.codec.CodecException;
import io.ringsort.codec.RawComparator;
import java.util.Arrays;
import java.util.Locale;
import org.agrona.DirectBuffer;

/**
 * An order that turns a key into 64-bit words whose unsigned order is the key's, so that a radix sort need not read the
 * key. A key is a header, which is skipped, and a payload.
 *
 * <pre>
 * a number        | the value, sign flipped, in the top bytes | zeros |
 * a byte string   | the next 7 payload bytes, zero-padded | min(bytes left, 8) |
 * </pre>
 *
 * The last byte puts {@code a} before {@code a\0}, and when it is below 8 the word is the key's last: equal words then
 * mean equal keys. A descending order inverts every bit.
 */
public final class WordOrder implements KeyOrder, RawComparator {
    /** Payload bytes in a byte string's word. */
    public static final int BYTES_PER_WORD = 7;

    public static final WordOrder UNSIGNED = new WordOrder(FieldFormat.UNSIGNED, 0);
    public static final WordOrder TEXT = new WordOrder(FieldFormat.TEXT, 0);
    public static final WordOrder BYTES = new WordOrder(FieldFormat.BYTES, 0);
    public static final WordOrder BYTE = new WordOrder(FieldFormat.BYTE, 0);
    public static final WordOrder SHORT = new WordOrder(FieldFormat.SHORT, 0);
    public static final WordOrder INT = new WordOrder(FieldFormat.INT, 0);
    public static final WordOrder LONG = new WordOrder(FieldFormat.LONG, 0);
    public static final WordOrder FLOAT = new WordOrder(FieldFormat.FLOAT, 0);
    public static final WordOrder DOUBLE = new WordOrder(FieldFormat.DOUBLE, 0);
    public static final WordOrder NOTHING = new WordOrder(FieldFormat.NOTHING, 0);

    private final FieldFormat format;
    private final int headerBytes;
    private final int width;
    private final boolean floating;

    /** All ones if descending. */
    private final long inversion;

    private WordOrder(FieldFormat format, long inversion) {
        this.format = format;
        this.inversion = inversion;
        headerBytes = format.headerBytes;
        width = format.width;
        floating = format == FieldFormat.FLOAT || format == FieldFormat.DOUBLE;
    }

    /** Returns whether {@code other} is this order or its reverse. */
    public boolean hasFormatOf(WordOrder other) {
        return format == other.format;
    }

    FieldFormat format() {
        return format;
    }

    /** Returns the size of the header of a key that starts with {@code first}. */
    public int headerBytes(byte first) {
        return headerBytes == VARIABLE ? VarInts.sizeAt(first) : headerBytes;
    }

    /**
     * Returns the word for a place in a payload.
     *
     * @param next the eight bytes at that place, big-endian; those past the payload may be anything
     * @param remaining the payload's bytes from that place on
     */
    public long word(long next, int remaining) {
        if (width == VARIABLE) {
            int count = Math.min(Math.max(remaining, 0), Long.BYTES);
            return (Bytes.topBytes(next, Math.min(count, BYTES_PER_WORD)) | count) ^ inversion;
        }
        if (floating) {
            return floatingWord(next) ^ inversion;
        }
        return Bytes.topBytes(next ^ Long.MIN_VALUE, Math.min(remaining, width)) ^ inversion;
    }

    private long floatingWord(long next) {
        long bits = format == FieldFormat.FLOAT
                ? (long) Float.floatToIntBits(Float.intBitsToFloat((int) (next >>> 32))) << 32
                : Double.doubleToLongBits(Double.longBitsToDouble(next)); // one NaN for all
        return bits ^ (bits >> 63 | Long.MIN_VALUE);
    }

    /** Returns the first word of a key in an array that has {@link Bytes#SLACK}. */
    public long firstWord(byte[] bytes, int offset, int length) {
        int header = headerBytes(bytes[offset]);
        return word(Bytes.getLong(bytes, offset + Math.min(header, length)), length - header);
    }

    /** Returns whether keys that are equal up to and including {@code word} are equal. */
    public boolean isLast(long word) {
        return width != VARIABLE || ((word ^ inversion) & Long.BYTES) == 0;
    }

    public boolean isDescending() {
        return inversion != 0;
    }

    /** Returns whether every key's first word is its last. */
    public boolean hasOneWord() {
        return width != VARIABLE;
    }

    /** Returns whether well-formed keys that compare equal have the same bytes. */
    public boolean equalKeysHaveEqualBytes() {
        return !floating;
    }

    /** Compares two keys whose first words are equal and not the last. */
    private int compareTails(
            byte[] left, int leftOffset, int leftLength, byte[] right, int rightOffset, int rightLength) {
        int ascending = Arrays.compareUnsigned(
                left,
                leftOffset + headerBytes(left[leftOffset]) + BYTES_PER_WORD,
                leftOffset + leftLength,
                right,
                rightOffset + headerBytes(right[rightOffset]) + BYTES_PER_WORD,
                rightOffset + rightLength);
        return inversion == 0 ? ascending : -ascending;
    }

    private int compareKeys(
            byte[] left, int leftOffset, int leftLength, byte[] right, int rightOffset, int rightLength) {
        long leftWord = firstWord(left, leftOffset, leftLength);
        long rightWord = firstWord(right, rightOffset, rightLength);
        if (leftWord != rightWord || isLast(leftWord)) {
            return Long.compareUnsigned(leftWord, rightWord);
        }
        return compareTails(left, leftOffset, leftLength, right, rightOffset, rightLength);
    }

    /** Refuses a key that is not in this order's format, and so would sort wrongly without a sign. */
    public void checkKey(byte[] bytes, int offset, int length) {
        boolean wellFormed;
        if (width != VARIABLE) {
            wellFormed = length == width;
        } else if (headerBytes == VARIABLE) {
            int payload = length - VarInts.sizeAt(bytes[offset]);
            wellFormed = payload >= 0
                    && VarInts.read(bytes, offset) == payload
                    && VarInts.sizeOf(payload) == length - payload;
        } else {
            wellFormed =
                    headerBytes == 0 || (length >= headerBytes && Bytes.getInt(bytes, offset) == length - headerBytes);
        }
        if (!wellFormed) {
            throw new CodecException("a key of " + length + " bytes is not in the format of the " + this
                    + " order; RawComparators.UNSIGNED takes bare bytes, and composite takes several fields");
        }
    }

    /** Reads one field in this format and appends it as {@link SortKeyOrder.Field} demands. */
    void appendSortKey(ByteSource key, ByteSink out, boolean last) {
        int start = out.length();
        if (width == VARIABLE) {
            int length = format == FieldFormat.TEXT
                    ? key.readVInt()
                    : format == FieldFormat.BYTES ? key.readInt() : key.remaining();
            out.write(key.array(), key.take(length), length);
            if (!last || inversion != 0) {
                PrefixFree.terminate(out, start);
            }
            if (inversion != 0) {
                PrefixFree.invert(out, start);
            }
        } else {
            out.writeLong(word(Bytes.getLong(key.array(), key.take(width)), width));
            out.setLength(start + width);
        }
    }

    @Override
    public KeySlots newSlots(int count) {
        return new RangeSlots(this::compareKeys, count);
    }

    @Override
    public int compare(DirectBuffer left, DirectBuffer right) {
        return KeySlots.compareOnce(newSlots(2), left, right);
    }

    @Override
    public WordOrder reversed() {
        return new WordOrder(format, ~inversion);
    }

    @Override
    public String toString() {
        return (inversion == 0 ? "" : "reversed ") + format.name().toLowerCase(Locale.ROOT);
    }
}
