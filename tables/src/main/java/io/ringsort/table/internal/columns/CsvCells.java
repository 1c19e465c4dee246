package io.ringsort.table.internal.columns;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.rows.Row;
import io.ringsort.table.internal.rows.TableFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cells of rows of CSV. */
public final class CsvCells implements Cells {
    private final List<Column> given;
    private final SeenColumns seen;
    private final @Nullable TableFile model;
    private @Nullable Row row;

    // Of the file that the row is in.
    private final Column[] columns;
    private final int[] cells;

    /** If there is a {@code model}, a position stands for the column that has it there, in whatever order a file has its own */
    public CsvCells(List<Column> columns, SeenColumns seen, @Nullable TableFile model) {
        given = columns;
        this.seen = seen;
        this.model = model;
        this.columns = columns.toArray(new Column[0]);
        cells = new int[columns.size()];
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // each file has one cursor on each thread
    public void read(Row next) {
        if (next != row) {
            enter(next);
        }
        for (int i = 0; i < cells.length; i++) {
            if (cells[i] < next.cells()) {
                seen.found(i);
            } else if (!next.table().hasHeader()) {
                seen.missed(() -> next.place() + " has " + next.cells() + " under the separator "
                        + next.table().dialect().shownSeparator() + ", and -t names another");
            }
        }
    }

    private void enter(Row cursor) {
        row = cursor;
        TableFile file = cursor.table();
        int[] places = model == null ? new int[0] : file.header().placesOf(model.header());
        for (int i = 0; i < columns.length; i++) {
            int inModel = model == null || places.length == 0
                    ? -1
                    : places[model.columns().get(i)];
            columns[i] = given.get(i).in(file.dialect());
            cells[i] = inModel >= 0 ? inModel : file.columns().get(i);
        }
    }

    @Override
    public boolean appendKey(int column, ByteSink out) {
        return columns[column].append(value(column), requireNonNull(row), out);
    }

    @Override
    public Text value(int column) {
        return requireNonNull(row).value(cells[column]);
    }

    @Override
    public void readNumber(int column, Decimal into) {
        columns[column].readNumber(value(column), requireNonNull(row), into);
    }
}
