package io.ringsort.table.internal.rows;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/** What double quotes mean in a file. Takes them off a cell, and puts them on. */
public enum Quoting {
    /** As {@link #DOUBLED}, but nobody has said so: a row that another way would read differently is refused. */
    ASSUMED,
    /** RFC 4180: a cell in quotes may hold separators and line ends, and a quote in it is written twice. */
    DOUBLED,
    /** As {@link #DOUBLED}, and a backslash also escapes the byte after it, in quotes or not. */
    BACKSLASH,
    NONE;

    private static final byte QUOTE = '"';
    private static final byte ESCAPE = '\\';

    /**
     * Makes {@code cell} a view of what it stands for. One that is not one quoted text, such as {@code "Yes" or "No"}, keeps
     * its quotes.
     *
     * @param scratch holds the result if that is not a part of the cell
     * @return whether quotes were taken off
     */
    public boolean decode(Text cell, ByteSink scratch) {
        byte[] bytes = cell.array();
        int from = cell.offset();
        int to = from + cell.length();
        boolean quoted = this != NONE && to - from >= 2 && bytes[from] == QUOTE && bytes[to - 1] == QUOTE;
        if (this == BACKSLASH && Bytes.indexOf(bytes, from, to, ESCAPE) >= 0) {
            unescape(cell, quoted, scratch);
            return quoted;
        }
        return quoted && undouble(cell, from + 1, to - 1, scratch);
    }

    private static boolean undouble(Text cell, int start, int to, ByteSink scratch) {
        byte[] bytes = cell.array();
        int from = start;
        int quote = Bytes.indexOf(bytes, from, to, QUOTE);
        if (quote < 0) {
            cell.wrap(bytes, from, to - from);
            return true;
        }
        scratch.setLength(0);
        for (; quote >= 0; quote = Bytes.indexOf(bytes, from, to, QUOTE)) {
            if (quote + 1 == to || bytes[quote + 1] != QUOTE) {
                return false;
            }
            scratch.write(bytes, from, quote + 1 - from);
            from = quote + 2;
        }
        scratch.write(bytes, from, to - from);
        cell.wrap(scratch.array(), 0, scratch.length());
        return true;
    }

    /** A backslash before a letter or digit that has no meaning stays, as in MySQL's null {@code \N}. */
    private static void unescape(Text cell, boolean quoted, ByteSink scratch) {
        byte[] bytes = cell.array();
        int to = cell.offset() + cell.length() - (quoted ? 1 : 0);
        scratch.setLength(0);
        for (int at = cell.offset() + (quoted ? 1 : 0); at < to; at++) {
            int next = at + 1 < to ? bytes[at + 1] & 0xff : -1;
            int control = "nrt".indexOf(next);
            if (bytes[at] == ESCAPE && control >= 0) {
                scratch.write("\n\r\t".charAt(control));
                at++;
            } else if (bytes[at] == ESCAPE
                    ? next >= 0 && !Character.isLetterOrDigit(next)
                    : quoted && bytes[at] == QUOTE && next == QUOTE) {
                scratch.write(bytes[++at]);
            } else {
                scratch.write(bytes[at]);
            }
        }
        cell.wrap(scratch.array(), 0, scratch.length());
    }

    /** Appends {@code value} in quotes. */
    public void encode(Text value, ByteSink out) {
        out.write(QUOTE);
        for (int at = value.offset(); at < value.offset() + value.length(); at++) {
            byte b = value.array()[at];
            if (b == QUOTE || (b == ESCAPE && this == BACKSLASH)) {
                out.write(this == BACKSLASH ? ESCAPE : QUOTE);
            }
            out.write(b);
        }
        out.write(QUOTE);
    }
}
