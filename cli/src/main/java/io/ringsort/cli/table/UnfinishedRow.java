package io.ringsort.cli.table;

import io.ringsort.codec.internal.ByteSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The start of a row that spans pieces. It passes from each piece to the next, and its parts are joined only once. */
final class UnfinishedRow {
    private final List<byte[]> parts = new ArrayList<>();
    private int length;

    void add(byte[] bytes, int from, int to) {
        parts.add(Arrays.copyOfRange(bytes, from, to));
        length += to - from;
    }

    int length() {
        return length;
    }

    void moveToFrontOf(ByteSink rest) {
        byte[] joined = rest.reserve(length);
        System.arraycopy(joined, 0, joined, length, rest.length());
        rest.setLength(length + rest.length());
        int at = 0;
        for (byte[] part : parts) {
            System.arraycopy(part, 0, joined, at, part.length);
            at += part.length;
        }
        parts.clear();
    }
}
