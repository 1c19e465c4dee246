package io.ringsort.table.internal.rows;

import io.ringsort.codec.internal.ByteSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The start of a row that spans pieces. It passes from each piece to the next, and its parts are joined only once. */
final class UnfinishedRow {
    private final List<byte[]> parts = new ArrayList<>();
    private int length;
    private boolean quoted;

    /** Adds what a scan has left after its whole rows. */
    void addRestOf(RowIndex index) {
        parts.add(Arrays.copyOfRange(index.array(), index.end(), index.limit()));
        length += index.limit() - index.end();
        quoted = index.endsQuoted();
    }

    /** Returns whether it breaks off inside quotes, and not after an escaped line end. */
    boolean isQuoted() {
        return quoted;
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
