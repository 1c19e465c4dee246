package io.ringsort.cli.table;

/**
 * How one file is written.
 *
 * @param separator what is between cells, or nothing if a row is one cell
 * @param quotes whether a cell may be in double quotes, and so hold separators and line ends
 * @param terminator LF, before which any CR is part of the line end; or CR
 */
public record Dialect(String separator, boolean quotes, byte terminator) {
    /** Returns the separator for a message. */
    public String shownSeparator() {
        return "'" + separator.replace("\t", "\\t") + "'";
    }
}
