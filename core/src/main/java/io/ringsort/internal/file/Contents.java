package io.ringsort.internal.file;

import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.codec.internal.schema.Migration;

/** What a record file holds, as its two codecs. The file keeps their descriptions. */
public record Contents<K, V>(Codec<K> keys, Codec<V> values) {
    private static final String KEYS = "keys ";
    private static final String VALUES = ", values ";

    public static <K, V> Contents<K, V> of(Codec<K> keys, Codec<V> values) {
        return new Contents<>(keys, values);
    }

    String text() {
        return KEYS + KnownLayout.describe(keys) + VALUES + KnownLayout.describe(values);
    }

    /**
     * Returns codecs that read a file with the text {@code stored} as the objects of these.
     *
     * @throws IllegalArgumentException with the reason, if there are none
     */
    Contents<K, V> reading(String stored) {
        int middle = stored.indexOf(VALUES);
        if (!stored.startsWith(KEYS) || middle < 0) {
            throw new IllegalArgumentException("that describes no keys and values");
        }
        String storedValues = stored.substring(middle + VALUES.length());
        try {
            return new Contents<>(
                    Migration.reader(stored.substring(KEYS.length(), middle), keys, "key"),
                    Migration.reader(storedValues, values, "value"));
        } catch (IllegalArgumentException e) {
            String none = KnownLayout.describe(Codecs.NOTHING);
            if (KnownLayout.describe(values).equals(none) && !storedValues.equals(none)) {
                throw new IllegalArgumentException("its keys have values, so give a codec for each of the two", e);
            }
            throw e;
        }
    }
}
