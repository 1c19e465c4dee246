package io.ringsort.table.internal.rows;

import java.nio.charset.Charset;

/**
 * How one file is written.
 *
 * @param separator what is between cells, or nothing if a row is one cell
 * @param lineEnd that of its first line
 * @param encoding that of the file; its rows are read as UTF-8
 */
public record Dialect(String separator, Quoting quoting, LineEnd lineEnd, Charset encoding) {
    /** Returns the separator for a message. */
    public String shownSeparator() {
        return "'" + separator.replace("\t", "\\t") + "'";
    }
}
