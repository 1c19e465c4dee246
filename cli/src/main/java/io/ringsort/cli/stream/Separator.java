package io.ringsort.cli.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.internal.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** The bytes between the fields of a line or a key. There is at least one. */
final class Separator {
    static final int NONE = -1;

    private final byte[] bytes;

    Separator(String text) {
        bytes = text.getBytes(UTF_8);
    }

    int length() {
        return bytes.length;
    }

    boolean isSameAs(Separator other) {
        return Arrays.equals(bytes, other.bytes);
    }

    void writeTo(ByteArrayOutputStream out) {
        out.write(bytes, 0, bytes.length);
    }

    /** Returns the index of the separator that ends a field of {@code [from, to)}, counted from 1, or {@link #NONE}. */
    int endOf(int field, byte[] text, int from, int to) {
        int found = find(text, from, to);
        for (int passed = 1; passed < field && found != NONE; passed++) {
            found = find(text, found + bytes.length, to);
        }
        return found;
    }

    /** Returns the index at which a field starts, or {@link #NONE} if there are fewer. */
    int startOf(int field, byte[] text, int from, int to) {
        if (field == 1) {
            return from;
        }
        int before = endOf(field - 1, text, from, to);
        return before == NONE ? NONE : before + bytes.length;
    }

    private int find(byte[] text, int from, int to) {
        int limit = to - bytes.length + 1;
        for (int at = from; at < limit && (at = Bytes.indexOf(text, at, limit, bytes[0])) >= 0; at++) {
            if (bytes.length == 1 || Arrays.equals(text, at, at + bytes.length, bytes, 0, bytes.length)) {
                return at;
            }
        }
        return NONE;
    }
}
