package io.ringsort.internal.file;

import io.ringsort.codec.Codec;
import io.ringsort.codec.internal.KnownLayout;
import java.util.stream.IntStream;

/** What a record file holds, as the descriptions of its two codecs. */
public record Contents(String text) {
    private static final String END_OF_CONSTANTS = "]";

    public static Contents of(Codec<?> keys, Codec<?> values) {
        return new Contents("keys " + KnownLayout.describe(keys) + ", values " + KnownLayout.describe(values));
    }

    /** Returns whether these codecs read what those of {@code stored} wrote. An enum may have gained constants at its end. */
    boolean canRead(Contents stored) {
        String[] mine = text.split(END_OF_CONSTANTS, -1);
        String[] theirs = stored.text.split(END_OF_CONSTANTS, -1);
        int last = mine.length - 1;
        return mine.length == theirs.length
                && mine[last].equals(theirs[last])
                && IntStream.range(0, last).allMatch(i -> mine[i].startsWith(theirs[i]));
    }
}
