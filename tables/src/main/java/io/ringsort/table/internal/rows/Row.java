package io.ringsort.table.internal.rows;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.table.TableException;

/**
 * A cursor over the rows that an index has found, less the lines that are no rows. Each {@link Text} that it returns is the
 * same view, of an array that has {@link Bytes#SLACK}, and lasts until the next call.
 */
public final class Row {
    /** Ctrl-Z, with which programs from DOS end a file. */
    static final byte END_OF_FILE = 0x1a;

    private final TableFile table;
    private final RowIndex index;
    private final Quoting quoting;
    private final byte terminator;

    /** In a table of one column, a blank line is a row whose cell is empty. */
    private final boolean keepsBlankLines;

    private final int mostCells;
    private final RepeatedHeaders repeatedHeaders;
    private final DialectChecks dialectChecks;
    private final Text view = new Text();
    private final ByteSink unescaped = new ByteSink();

    private long scanLine;
    private int scanStart;
    private boolean checksDialect;
    private long position;
    private long scanOffset;
    private long offset;

    // The row's cells in the index, and its bytes with its line end.
    private int firstCell;
    private int lastCell;
    private int start;
    private int end;

    /** Whether the row came after the marks with which one file ends and another starts. */
    private boolean marked;

    Row(TableFile table, RowIndex index) {
        this.table = table;
        this.index = index;
        quoting = table.dialect().quoting();
        terminator = table.dialect().lineEnd().terminator();
        keepsBlankLines = table.width() == 1 && !table.dialect().separator().isEmpty();
        mostCells = table.ragged() ? Integer.MAX_VALUE : table.width();
        repeatedHeaders = new RepeatedHeaders(table);
        dialectChecks = new DialectChecks(table);
    }

    /** Goes before the first row of the index's last scan, which started at this offset and on this line of the file. */
    void rewind(int offset, long line) {
        scanStart = offset;
        scanLine = line;
        checksDialect = dialectChecks.applyTo(index);
        lastCell = -1;
        end = offset;
    }

    /** Moves to the next row, and refuses one that is malformed or wider than the table. */
    public boolean next() {
        do {
            if (!advance()) {
                return false;
            }
        } while (isNoRow());
        if (checksDialect) {
            dialectChecks.check(this);
        }
        if (cells() > mostCells) {
            checkWidth(mostCells);
        }
        position++;
        return true;
    }

    /** Returns a number that grows from each row of the inputs to the next, whichever threads read them. */
    public long position() {
        return position;
    }

    /** Returns how many bytes of the file are between its first row and this one. */
    public long offset() {
        return offset;
    }

    /** Returns the row's size in bytes. */
    public int length() {
        return end - start;
    }

    /** Says where the index's last scan lies among the inputs, and in its file. */
    void locate(long firstPosition, long firstOffset) {
        position = firstPosition;
        scanOffset = firstOffset;
    }

    /** Moves to the next of the index's rows, whatever it holds. */
    boolean advance() {
        start = end;
        offset = scanOffset + start;
        firstCell = lastCell + 1;
        if (firstCell == index.cells()) {
            if (index.fault() != null) {
                throw error(index.fault());
            }
            return false;
        }
        lastCell = index.lastOfRow(firstCell);
        int lineEnd = index.cellEnd(lastCell);
        end = Math.min(lineEnd + 1, index.end());
        int text = RowIndex.skipFileMarks(index.array(), start, lineEnd);
        marked = text > start;
        start = text;
        return true;
    }

    private boolean isNoRow() {
        if (firstCell == lastCell && isBlank()) {
            return marked || !keepsBlankLines;
        }
        return repeatedHeaders.mayStartWith(index.array()[start]) && repeatedHeaders.isRepeat(this, marked);
    }

    private boolean isBlank() {
        Text line = trimmed(0);
        return line.length() == 0 || (line.length() == 1 && line.array()[line.offset()] == '\n');
    }

    /** Moves to the last of the index's rows that has something in it, or returns false if none has. */
    boolean moveToLast() {
        for (int last = index.cells() - 1; last >= 0; last = firstCell - 1) {
            lastCell = index.firstOfRow(last) - 1;
            end = lastCell < 0 ? scanStart : index.cellEnd(lastCell) + 1;
            advance();
            for (int cell = 0; cell < cells(); cell++) {
                if (trimmed(cell).length() > 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Refuses a row with something beyond {@code width} cells: its cells may all have moved. */
    public void checkWidth(int width) {
        for (int cell = width; cell < cells(); cell++) {
            if (value(cell).length() > 0) {
                throw error("the row has " + cells() + " cells, but " + table.describeWidth(width));
            }
        }
    }

    public TableFile table() {
        return table;
    }

    public int cells() {
        return lastCell - firstCell + 1;
    }

    /** Returns what a cell means, without the blanks and quotes around it. One that the row lacks is empty. */
    public Text value(int cell) {
        quoting.decode(trimmed(cell), unescaped);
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

    /** Returns the row as it was written, without its terminator. */
    Text whole() {
        return view.wrap(index.array(), start, index.cellEnd(lastCell) - start);
    }

    /** Appends the row's own bytes. A file's last row gains the line end of its first, if it has none. */
    public void copyTo(ByteSink out) {
        out.write(index.array(), start, end - start);
        byte last = index.array()[end - 1];
        if (last != terminator) {
            if (last != '\r' && table.dialect().lineEnd() == LineEnd.CRLF) {
                out.write('\r');
            }
            out.write(terminator);
        }
    }

    /** Returns the number of the line that the row starts on. It is counted when it is asked for, which a message does. */
    public long line() {
        long line = scanLine;
        for (int at = scanStart; at < start; at++) {
            line += index.array()[at] == terminator ? 1 : 0;
        }
        return line;
    }

    public String place() {
        return table.input() + ":" + line();
    }

    public TableException error(String problem) {
        return new TableException(place() + ": " + problem);
    }
}
