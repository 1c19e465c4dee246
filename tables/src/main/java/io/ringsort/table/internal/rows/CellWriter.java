package io.ringsort.table.internal.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.TableException;
import java.util.List;

/** Writes values as cells of CSV, with quotes only where they are needed. All threads may share an instance. */
public final class CellWriter {
    private final Dialect dialect;
    private final byte[] separator;
    private final boolean[] special = new boolean[256];

    public CellWriter(Dialect dialect) {
        this.dialect = dialect;
        separator = dialect.separator().getBytes(UTF_8);
        for (byte b : new byte[] {separator[0], '"', '\r', '\n'}) {
            special[b & 0xff] = true;
        }
        special['\\'] |= dialect.quoting() == Quoting.BACKSLASH;
    }

    /** For a table of one column, which does not show its separator: also quotes the one that a reader will assume. */
    public CellWriter(Dialect dialect, char assumedSeparator) {
        this(dialect);
        special[assumedSeparator] = true;
    }

    public byte[] separator() {
        return separator;
    }

    public void append(Text value, ByteSink out) {
        if (needsQuotes(value) && canQuote(value)) {
            dialect.quoting().encode(value, out);
        } else {
            out.write(value.array(), value.offset(), value.length());
        }
    }

    private boolean needsQuotes(Text value) {
        byte[] bytes = value.array();
        int from = value.offset();
        int to = from + value.length();
        boolean found = from < to && (RowIndex.isBlank(bytes[from]) || RowIndex.isBlank(bytes[to - 1]));
        for (int at = from; at < to; at++) {
            found |= special[bytes[at] & 0xff];
        }
        return found;
    }

    /** MySQL's null must stay as it is. */
    private boolean canQuote(Text value) {
        if (dialect.quoting() != Quoting.NONE) {
            return dialect.quoting() != Quoting.BACKSLASH || !value.toString().equals("\\N");
        }
        String text = value.toString();
        if (text.contains(dialect.separator()) || text.indexOf(dialect.lineEnd().terminator()) >= 0) {
            throw new TableException("the cell '" + Header.show(List.of(text))
                    + "' holds the output's separator or line end," + " and --no-quotes leaves no way to write it");
        }
        return false;
    }
}
