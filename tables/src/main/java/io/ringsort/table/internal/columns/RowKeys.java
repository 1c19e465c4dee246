package io.ringsort.table.internal.columns;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.rows.Row;

/** Writes the sort keys of rows. An instance belongs to one thread. */
public interface RowKeys {
    void write(Row row, ByteSink out);
}
