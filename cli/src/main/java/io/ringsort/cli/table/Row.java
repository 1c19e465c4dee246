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
    private long firstLine;
    private int row;

    Row(Table table, RowIndex index) {
        this.table = table;
        this.index = index;
    }

    /** Goes before the first row of the index's last scan, which started on this line of the file. */
    void rewind(long line) {
        firstLine = line;
        row = -1;
    }

    /** Moves to the next row, and refuses one that is malformed or wider than the header. */
    public boolean next() {
        do {
            if (++row == index.rows()) {
                if (index.fault() != null) {
                    throw error(index.fault() + QUOTES_HINT);
                }
                return false;
            }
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
        return index.cells(row);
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
                ? trim(view, index.array(), index.cellStart(row, cell), index.cellEnd(row, cell))
                : view.wrap(index.array(), 0, 0);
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
        int from = index.cellStart(row, cell);
        int to = index.cellEnd(row, cell);
        while (cell == cells() - 1 && from < to && bytes[to - 1] == '\r') {
            to--;
        }
        return view.wrap(bytes, from, to - from);
    }

    /** Appends the row's own bytes. A file's last row gains the line end of its first, if it has none. */
    public void copyTo(ByteSink out) {
        int start = index.start(row);
        int end = index.start(row + 1);
        out.write(index.array(), start, end - start);
        if (index.array()[end - 1] != table.dialect().terminator()) {
            table.endLine(out);
        }
    }

    /** Returns the number of the line that the row starts on. */
    public long line() {
        return firstLine + index.linesBefore(row);
    }

    public String place() {
        return table.input() + ":" + line();
    }

    public CommandException error(String problem) {
        return new CommandException(place() + ": " + problem);
    }
}
