package io.ringsort.table.internal.rows;

import io.ringsort.codec.Text;

/** Refuses a row that is well formed, and yet shows that the file may not be in the dialect that was assumed. */
final class DialectChecks {
    private final TableFile table;
    private final byte terminator;

    /** Files with commas or semicolons follow RFC 4180. Many with other separators know no quotes. */
    private final boolean doubtsQuotes;

    DialectChecks(TableFile table) {
        this.table = table;
        Dialect dialect = table.dialect();
        terminator = dialect.lineEnd().terminator();
        doubtsQuotes = dialect.quoting() == Quoting.ASSUMED
                && !dialect.separator().equals(",")
                && !dialect.separator().equals(";");
    }

    /** Returns whether the rows of the index's last scan need {@link #check}. */
    boolean applyTo(RowIndex index) {
        return terminator == '\r' || (doubtsQuotes && index.hasQuotedBounds());
    }

    void check(Row row) {
        if (terminator == '\r') {
            refuseLineFeeds(row);
        }
        if (doubtsQuotes && readsAsWellWithoutQuotes(row)) {
            throw row.error("a quote here may start a cell that holds separators or line ends, or be a character"
                    + " like any other: give --quotes for the first, or --no-quotes for the second");
        }
    }

    private void refuseLineFeeds(Row row) {
        for (int cell = 0; cell < row.cells(); cell++) {
            Text text = Row.trim(row.written(cell));
            if (text.indexOf((byte) '\n', 0) >= 0 && text.array()[text.offset()] != '"') {
                throw row.error("the line ends are mixed: the first lines end with CR alone, and this one with LF");
            }
        }
    }

    /** Returns whether the row's lines, if quotes meant nothing, would be other rows that fit the table. */
    private boolean readsAsWellWithoutQuotes(Row row) {
        Text text = row.whole();
        boolean oneLine = text.indexOf(terminator, 0) < 0;
        if (oneLine && row.cells() >= table.width()) {
            return false;
        }
        String separator = table.dialect().separator();
        int width = table.hasHeader() || oneLine ? table.width() : -1;
        for (String line : text.toString().split(String.valueOf((char) terminator), -1)) {
            int cells = 1 + (line.length() - line.replace(separator, "").length()) / separator.length();
            if (cells == 1 || (width > 0 && cells != width)) {
                return false;
            }
            width = cells;
        }
        return true;
    }
}
