package io.ringsort.table.internal.rows;

import io.ringsort.codec.internal.Bytes;

/** What ends a file's lines. LF and CRLF may be mixed, since any CR before an LF is part of the line end. */
public enum LineEnd {
    LF("\n"),
    CRLF("\r\n"),
    CR("\r");

    private final String text;

    LineEnd(String text) {
        this.text = text;
    }

    public String text() {
        return text;
    }

    /** Returns its last byte. */
    public byte terminator() {
        return (byte) (this == CR ? '\r' : '\n');
    }

    /**
     * Returns what ends most of the lines in {@code [0, length)}, leaving out what is in quotes.
     *
     * @param quotes whether a quote can open a cell
     */
    public static LineEnd of(byte[] bytes, int length, boolean quotes) {
        if (Bytes.indexOf(bytes, 0, length, (byte) '\r') < 0) {
            return LF;
        }
        LineEnd firstFeed = LF;
        int feeds = 0;
        int loneReturns = 0;
        for (int at = 0; at < length; at++) {
            if (bytes[at] == '"' && quotes && (at == 0 || !Character.isLetterOrDigit(bytes[at - 1] & 0x7f))) {
                int closing = Bytes.indexOf(bytes, at + 1, length, (byte) '"');
                if (closing < 0 && feeds + loneReturns > 0) {
                    break;
                }
                at = Math.max(at, closing);
            } else if (bytes[at] == '\n' && feeds++ == 0 && at > 0 && bytes[at - 1] == '\r') {
                firstFeed = CRLF;
            } else if (bytes[at] == '\r' && (at + 1 == length || (bytes[at + 1] != '\r' && bytes[at + 1] != '\n'))) {
                loneReturns++;
            }
        }
        if (feeds + loneReturns == 0 && quotes) { // a stray quote has hidden them all
            return of(bytes, length, false);
        }
        return loneReturns > feeds ? CR : firstFeed;
    }
}
