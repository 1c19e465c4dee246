package io.ringsort.buffer.internal.guess;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.PrefixFree;
import org.jspecify.annotations.Nullable;

/**
 * A part of every key, and a direction to order it in.
 *
 * @param after the field from whose end it is found, or null for the start of the key
 * @param gap how many bytes later it starts
 */
record Field(@Nullable Field after, int gap, Shape shape, boolean descending) {
    /** Returns where {@code field} ends in a key, or where the key starts if there is none. */
    static int endOf(@Nullable Field field, byte[] key, int offset, int limit) {
        return field == null ? offset : field.shape.end(key, field.start(key, offset, limit), limit);
    }

    int start(byte[] key, int offset, int limit) {
        return startAfter(endOf(after, key, offset, limit), limit);
    }

    int startAfter(int end, int limit) {
        return Math.min(limit, end + gap);
    }

    Field reversed() {
        return new Field(after, gap, shape, !descending);
    }

    /** Appends its part of a sort key, and returns where it ends in the key. */
    int append(byte[] key, int start, int limit, boolean last, ByteSink out) {
        int first = out.length();
        int end = shape.append(key, start, limit, descending || !last, out);
        if (descending) {
            PrefixFree.invert(out, first);
        }
        return end;
    }
}
