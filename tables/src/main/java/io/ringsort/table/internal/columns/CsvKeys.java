package io.ringsort.table.internal.columns;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.rows.Row;
import io.ringsort.table.internal.rows.TableFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sort keys of rows of CSV. */
public final class CsvKeys implements RowKeys {
    private final List<Column> given;
    private final SeenColumns seen;

    // Of the table that the last row came from.
    private @Nullable TableFile table;
    private final Column[] columns;
    private final int[] cells;

    public CsvKeys(List<Column> columns, SeenColumns seen) {
        given = columns;
        this.seen = seen;
        this.columns = columns.toArray(new Column[0]);
        cells = new int[columns.size()];
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // each file has one instance
    public void write(Row row, ByteSink out) {
        if (row.table() != table) {
            enter(row.table());
        }
        for (int i = 0; i < columns.length; i++) {
            if (cells[i] < row.cells()) {
                seen.found(i);
            } else if (!row.table().hasHeader()) {
                seen.missed(() -> row.place() + " has " + row.cells() + " under the separator "
                        + row.table().dialect().shownSeparator() + ", and -t names another");
            }
            columns[i].append(row.value(cells[i]), row, out);
        }
    }

    private void enter(TableFile next) {
        table = next;
        for (int i = 0; i < columns.length; i++) {
            columns[i] = given.get(i).in(next.dialect());
            cells[i] = next.columns().get(i);
        }
    }
}
