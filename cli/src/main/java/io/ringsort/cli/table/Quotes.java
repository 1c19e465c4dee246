package io.ringsort.cli.table;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/** Takes the double quotes off a cell, and puts them on. Inside them, a quote is written twice. */
public final class Quotes {
    private static final byte QUOTE = '"';

    private Quotes() {}

    /**
     * Makes {@code cell} a view of what is inside its quotes, or returns false if it is not one quoted text, as {@code "Yes" or
     * "No"} is not.
     *
     * @param scratch holds the result if that has quotes in it
     */
    public static boolean remove(Text cell, ByteSink scratch) {
        byte[] bytes = cell.array();
        int from = cell.offset() + 1;
        int to = from + cell.length() - 2;
        if (from > to || bytes[from - 1] != QUOTE || bytes[to] != QUOTE) {
            return false;
        }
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

    public static void append(Text value, ByteSink out) {
        out.write(QUOTE);
        for (int at = value.offset(); at < value.offset() + value.length(); at++) {
            out.write(value.array()[at]);
            if (value.array()[at] == QUOTE) {
                out.write(QUOTE);
            }
        }
        out.write(QUOTE);
    }
}
