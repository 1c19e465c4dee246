package io.ringsort.mapreduce.internal.input;

import io.ringsort.codec.internal.Bytes;

/** Finds the bytes that end a line of text, for the reader and the writer alike. */
public final class LineEnds {
    private static final long ONES = 0x0101010101010101L;

    private LineEnds() {}

    /** Returns the index of the first LF or CR in {@code [from, to)}, or -1. */
    public static int find(byte[] bytes, int from, int to) {
        int at = from;
        for (int last = to - Long.BYTES; at <= last; at += Long.BYTES) {
            long word = Bytes.getLittleEndianLong(bytes, at);
            long feeds = word ^ (ONES * '\n');
            long returns = word ^ (ONES * '\r');
            long matches = (((feeds - ONES) & ~feeds) | ((returns - ONES) & ~returns)) & (ONES << 7);
            if (matches != 0) {
                return at + (Long.numberOfTrailingZeros(matches) >>> 3);
            }
        }
        for (; at < to; at++) {
            if (bytes[at] == '\n' || bytes[at] == '\r') {
                return at;
            }
        }
        return -1;
    }
}
