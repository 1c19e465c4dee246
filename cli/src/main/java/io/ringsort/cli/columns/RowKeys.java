package io.ringsort.cli.columns;

import io.ringsort.cli.table.Row;
import io.ringsort.codec.internal.ByteSink;

/** Writes the sort keys of rows. An instance belongs to one thread. */
public interface RowKeys {
    void write(Row row, ByteSink out);
}
