package io.ringsort.table.internal.sort;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.columns.Cells;
import io.ringsort.table.internal.rows.Row;

/** Turns rows into the engine's records. An instance belongs to one thread. */
public interface RowEncoder {
    /** Returns an encoder whose key is all {@code count} columns of {@code cells}. */
    static RowEncoder byAll(Cells cells, int count) {
        return (row, out) -> {
            cells.read(row);
            cells.appendKeys(0, count, out);
            return true;
        };
    }

    /** Returns false if the row is to have no record. */
    boolean writeKey(Row row, ByteSink out);

    /** Follows {@link #writeKey} for the same row. By default the value is the row with its line end. */
    default void writeValue(Row row, ByteSink out) {
        row.copyTo(out);
    }

    /** Narrows a record's value to the row that it holds. */
    default void findRow(Text value) {}
}
