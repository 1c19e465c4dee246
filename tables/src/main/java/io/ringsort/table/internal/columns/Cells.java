package io.ringsort.table.internal.columns;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.rows.Row;

/** The cells that the chosen columns have in one row after another. An instance belongs to one thread. */
public interface Cells {
    /** Moves to {@code row}. */
    void read(Row row);

    /** Appends a cell's sort key, and returns false if the cell is empty. */
    boolean appendKey(int column, ByteSink out);

    /** Returns a cell, until the next call: from CSV its text without quotes, and from JSON its literal. */
    Text value(int column);

    /** Reads a cell of a column that {@link Column#summed} made. */
    void readNumber(int column, Decimal into);

    /** Appends the sort keys of the columns {@code [from, to)}, and returns false if any is empty. */
    default boolean appendKeys(int from, int to, ByteSink out) {
        boolean filled = true;
        for (int column = from; column < to; column++) {
            filled &= appendKey(column, out);
        }
        return filled;
    }
}
