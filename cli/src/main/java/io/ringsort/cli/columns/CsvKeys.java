package io.ringsort.cli.columns;

import io.ringsort.cli.table.Row;
import io.ringsort.cli.table.Table;
import io.ringsort.codec.internal.ByteSink;
import java.util.List;

/** The sort keys of rows of CSV. */
public final class CsvKeys implements RowKeys {
    private final Column[] columns;
    private final Sightings sightings;

    public CsvKeys(List<Column> columns, Sightings sightings) {
        this.columns = columns.toArray(new Column[0]);
        this.sightings = sightings;
    }

    @Override
    public void write(Row row, ByteSink out) {
        Table table = row.table();
        for (int i = 0; i < columns.length; i++) {
            int cell = table.columns().get(i);
            if (cell < row.cells()) {
                sightings.found(i);
            } else if (!table.hasHeader()) {
                sightings.missed(() -> row.place() + " has " + row.cells() + " under the separator "
                        + table.dialect().shownSeparator() + ", and -t names another");
            }
            columns[i].append(row.value(cell), row, out);
        }
    }
}
