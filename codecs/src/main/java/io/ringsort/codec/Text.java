package io.ringsort.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.internal.Blanks;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.Utf8;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A reusable string of bytes, usually UTF-8, for code that must not allocate. Any bytes pass through it untouched. It
 * sorts by unsigned bytes and hashes like Hadoop's {@code Text}. It is not thread-safe.
 *
 * <p>A {@code Text} that Ringsort passes to your code is reused once that call returns: {@link #copy} it to keep it.
 */
public final class Text implements Comparable<Text> {
    private static final byte[] EMPTY = {};

    /** The only array that this object writes to. {@link #array} is this one, or one lent by {@link #wrap}. */
    private byte[] storage = EMPTY;

    private byte[] array = EMPTY;
    private int offset;
    private int length;
    private @Nullable Text token;

    /** Creates an empty text. */
    public Text() {}

    /**
     * Returns a new text that holds {@code value} as UTF-8.
     *
     * @throws CodecException if {@code value} has half a surrogate pair, which UTF-8 cannot hold
     */
    public static Text of(String value) {
        return new Text().set(value);
    }

    /** Replaces the contents with {@code value}, as {@link #of} encodes it, and returns this text. */
    public Text set(String value) {
        storage = Utf8.encode(value);
        return wrap(storage, 0, storage.length);
    }

    /** Replaces the contents with a copy of the range, and returns this text. */
    public Text set(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (storage.length < length) {
            storage = new byte[Math.max(length, 2 * storage.length)];
        }
        System.arraycopy(bytes, offset, storage, 0, length);
        return wrap(storage, 0, length);
    }

    /** Makes this text a view of the range, and returns this text. The array stays yours, and is never written to. */
    public Text wrap(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (array != bytes) { // skips the collector's write barrier in the usual case
            array = bytes;
        }
        this.offset = offset;
        this.length = length;
        return this;
    }

    /** Returns a text with the same bytes that shares nothing with this one. */
    public Text copy() {
        return new Text().set(array, offset, length);
    }

    /** Returns the array that holds the bytes from {@link #offset} on. Read it only, and only until this text changes. */
    public byte[] array() {
        return array;
    }

    /** Returns the index in {@link #array} of the first byte. */
    public int offset() {
        return offset;
    }

    /** Returns the length in bytes. */
    public int length() {
        return length;
    }

    /** Returns the index of the first {@code value} at or after byte {@code from}, or -1. */
    public int indexOf(byte value, int from) {
        int found = Bytes.indexOf(array, offset + Math.min(Math.max(from, 0), length), offset + length, value);
        return found < 0 ? -1 : found - offset;
    }

    /**
     * Calls {@code action} for each run of bytes between spaces, tabs, line feeds, carriage returns and form feeds. The
     * token is a view that is valid only during its call.
     */
    public void forEachToken(Consumer<? super Text> action) {
        Text view = token == null ? new Text() : token;
        token = null; // the action may go through the tokens again
        byte[] bytes = array;
        int end = offset + length;
        int start = -1;
        // An edge is a byte that is blank while the one before it is not, or the reverse. The end counts as blank.
        for (int left = length; left >= 0; left -= Long.SIZE) {
            long blanks = Blanks.maskOf(bytes, end - left, end);
            for (long edges = blanks ^ (blanks << 1 | (start < 0 ? 1 : 0)); edges != 0; edges &= edges - 1) {
                int at = end - left + Long.numberOfTrailingZeros(edges);
                if (start < 0) {
                    start = at;
                } else {
                    action.accept(view.wrap(bytes, start, at - start));
                    start = -1;
                }
            }
        }
        token = view;
    }

    @Override
    public int compareTo(Text other) {
        return Arrays.compareUnsigned(
                array, offset, offset + length, other.array, other.offset, other.offset + other.length);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Text text && compareTo(text) == 0;
    }

    @Override
    public int hashCode() {
        return Bytes.hash(array, offset, length);
    }

    /** Decodes the bytes as UTF-8; those that are not become U+FFFD. */
    @Override
    public String toString() {
        return new String(array, offset, length, UTF_8);
    }
}
