package io.ringsort.buffer;

import java.util.Arrays;
import java.util.HexFormat;

/** A record as the tests see it. */
record Rec(int partition, byte[] key, byte[] value) {
    @Override
    public boolean equals(Object other) {
        return other instanceof Rec rec
                && partition == rec.partition
                && Arrays.equals(key, rec.key)
                && Arrays.equals(value, rec.value);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(key) + Arrays.hashCode(value);
    }

    @Override
    public String toString() {
        return partition + ":" + abridged(key) + "=" + abridged(value);
    }

    private static String abridged(byte[] bytes) {
        return HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 24)) + "/" + bytes.length;
    }
}
