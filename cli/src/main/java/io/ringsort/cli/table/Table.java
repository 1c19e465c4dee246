package io.ringsort.cli.table;

import io.ringsort.cli.files.Input;
import io.ringsort.codec.internal.ByteSink;
import java.util.List;

/**
 * What the start of a file has shown.
 *
 * @param crlf whether its first line ends with CR and LF
 * @param header its column names, or none
 * @param columns those that were asked for, counted from 0
 * @param width the number of cells in the header, or else in the first row
 * @param firstLine the number of the line after the header
 */
public record Table(
        Input input,
        Dialect dialect,
        boolean crlf,
        Top top,
        Header header,
        List<Integer> columns,
        int width,
        long firstLine) {
    /** A table of which only the dialect is known yet. */
    static Table bare(Input input, Dialect dialect) {
        return new Table(input, dialect, false, Top.NONE, Header.NONE, List.of(), 0, 1);
    }

    /** Returns whether the file has nothing but blanks. */
    public boolean isEmpty() {
        return width == 0;
    }

    public boolean hasHeader() {
        return !header.names().isEmpty();
    }

    void endLine(ByteSink row) {
        if (crlf && row.array()[row.length() - 1] != '\r') {
            row.write('\r');
        }
        row.write(dialect.terminator());
    }

    String describeWidth(int cells) {
        if (!hasHeader()) {
            return "the first has " + cells;
        }
        return "the header has " + cells + " (" + header + "); a cell that holds " + dialect.shownSeparator()
                + " needs quotes, and a header under a title is found only by its names";
    }
}
