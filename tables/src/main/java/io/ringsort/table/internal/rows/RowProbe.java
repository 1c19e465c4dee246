package io.ringsort.table.internal.rows;

import io.ringsort.table.internal.files.Input;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads single rows under a dialect that is only being tried. */
public final class RowProbe {
    private final RowIndex index;
    private final Row row;

    public RowProbe(Input input, Dialect dialect) {
        index = new RowIndex(dialect);
        row = new Row(new TableFile(input, dialect, Preamble.NONE, Header.NONE, List.of(), 0, true, 1, null), index);
    }

    /** Returns the row that starts at {@code from}, or null if it is malformed or does not end before {@code to}. */
    public @Nullable Row read(byte[] bytes, int from, int to, boolean endsInput) {
        index.scan(bytes, from, to, endsInput, true);
        row.rewind(from, 1);
        return index.cells() > 0 && row.advance() ? row : null;
    }

    public boolean wasMalformed() {
        return index.fault() != null;
    }

    /** Returns the offset after the row that was read. */
    public int end() {
        return index.end();
    }

    /** Returns the number of line ends in it. */
    public int lines() {
        return index.lines();
    }
}
