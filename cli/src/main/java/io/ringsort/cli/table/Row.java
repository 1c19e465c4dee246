package io.ringsort.cli.table;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/**
 * A cursor over the rows that an index has found, less the blank lines. Each {@link Text} that it returns is the same view,
 * of an array that has {@link Bytes#SLACK}, and lasts until the next call.
 */
public final class Row {
    static final String QUOTES_HINT = "; if quotes mean nothing in this file, give --no-quotes";

    private final Table table;
    private final RowIndex index;
    private final Text view = new Text();
    private final ByteSink unescaped = new ByteSink();
    private long scanLine;
    private int scanStart;

    // The row's cells in the index, and its bytes with its line end.
    private int firstCell;
    private int lastCell;
    private int start;
    private int end;

    Row(Table table, RowIndex index) {
        this.table = table;
        this.index = index;
    }

    /** Goes before the first row of the index's last scan, which started at this offset and on this line of the file. */
    void rewind(int offset, long line) {
        scanStart = offset;
        scanLine = line;
        lastCell = -1;
        end = offset;
    }

    /** Moves to the next row, and refuses one that is malformed or wider than the header. */
    public boolean next() {
        do {
            start = end;
            firstCell = lastCell + 1;
            if (firstCell == index.cells()) {
                if (index.fault() != null) {
                    throw error(index.fault() + QUOTES_HINT);
                }
                return false;
            }
            lastCell = index.lastOfRow(firstCell);
            end = Math.min(index.cellEnd(lastCell) + 1, index.end());
        } while (cells() == 1 && trimmed(0).length() == 0);
        if (cells() > table.width() && table.hasHeader()) {
            checkWidth(table.width());
        }
        return true;
    }

    /** Refuses a row with something beyond {@code width} cells: its cells may all have moved. */
    public void checkWidth(int width) {
        for (int cell = width; cell < cells(); cell++) {
            if (value(cell).length() > 0) {
                throw error("the row has " + cells() + " cells, but " + table.describeWidth(width));
            }
        }
    }

    public Table table() {
        return table;
    }

    public int cells() {
        return lastCell - firstCell + 1;
    }

    /** Returns what a cell means, without the blanks and quotes around it. One that the row lacks is empty. */
    public Text value(int cell) {
        trimmed(cell);
        if (table.dialect().quotes()) {
            Quotes.remove(view, unescaped);
        }
        return view;
    }

    private Text trimmed(int cell) {
        return cell < cells()
                ? trim(view, index.array(), cellStart(cell), index.cellEnd(firstCell + cell))
                : view.wrap(index.array(), 0, 0);
    }

    private int cellStart(int cell) {
        return cell == 0 ? start : index.cellStart(firstCell + cell);
    }

    /** Narrows {@code text} to what is between its blanks, and returns it. */
    public static Text trim(Text text) {
        return trim(text, text.array(), text.offset(), text.offset() + text.length());
    }

    private static Text trim(Text view, byte[] bytes, int start, int end) {
        int from = start;
        int to = end;
        while (from < to && RowIndex.isBlank(bytes[from])) {
            from++;
        }
        while (from < to && RowIndex.isBlank(bytes[to - 1])) {
            to--;
        }
        return view.wrap(bytes, from, to - from);
    }

    /** Returns a cell as it was written, without the line's end. One that the row lacks is empty. */
    public Text written(int cell) {
        byte[] bytes = index.array();
        if (cell >= cells()) {
            return view.wrap(bytes, 0, 0);
        }
        int from = cellStart(cell);
        int to = index.cellEnd(firstCell + cell);
        while (cell == cells() - 1 && from < to && bytes[to - 1] == '\r') {
            to--;
        }
        return view.wrap(bytes, from, to - from);
    }

    /** Appends the row's own bytes. A file's last row gains the line end of its first, if it has none. */
    public void copyTo(ByteSink out) {
        out.write(index.array(), start, end - start);
        if (index.array()[end - 1] != table.dialect().terminator()) {
            table.endLine(out);
        }
    }

    /** Returns the number of the line that the row starts on. It is counted when it is asked for, which a message does. */
    public long line() {
        long line = scanLine;
        for (int at = scanStart; at < start; at++) {
            line += index.array()[at] == table.dialect().terminator() ? 1 : 0;
        }
        return line;
    }

    public String place() {
        return table.input() + ":" + line();
    }

    public CommandException error(String problem) {
        return new CommandException(place() + ": " + problem);
    }
}
