package io.ringsort.buffer.internal.guess;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import java.util.Arrays;

/** Numbered keys, back to back in one heap array. */
public final class Keys {
    /** A guess looks at no more of a key than this, so that huge keys cost it neither time nor memory. */
    public static final int MAX_GUESSED_BYTES = 2 << 10;

    private final ByteSink bytes = new ByteSink();

    /** Key {@code i} is the bytes from {@code bounds[i]} to {@code bounds[i + 1]}. */
    private int[] bounds = new int[16];

    private int count;

    public void clear() {
        bytes.setLength(0);
        count = 0;
    }

    /** Returns where to append the next key, before {@link #endKey}. */
    public ByteSink bytes() {
        return bytes;
    }

    public void endKey() {
        if (++count == bounds.length) {
            bounds = Arrays.copyOf(bounds, count + count / 2);
        }
        bounds[count] = bytes.length();
    }

    public int count() {
        return count;
    }

    public byte[] array() {
        return bytes.array();
    }

    public int offset(int key) {
        return bounds[key];
    }

    public int length(int key) {
        return bounds[key + 1] - bounds[key];
    }

    int limit(int key) {
        return bounds[key + 1];
    }

    public boolean areSame(int left, int right) {
        int length = length(left);
        return length == length(right) && Bytes.equalWithSlack(array(), bounds[left], array(), bounds[right], length);
    }
}
