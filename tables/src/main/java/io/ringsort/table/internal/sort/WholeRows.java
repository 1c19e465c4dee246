package io.ringsort.table.internal.sort;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.PrefixFree;
import io.ringsort.table.internal.columns.Cells;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.columns.JsonText;
import io.ringsort.table.internal.columns.SeenColumns;
import io.ringsort.table.internal.rows.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code -u} with no column: a row's key is all of its cells. */
public final class WholeRows implements RowEncoder {
    private final TableSpec table;
    private final @Nullable Cells json;
    private final List<Column> columns = new ArrayList<>();

    public WholeRows(TableSpec table) {
        this.table = table;
        json = table.isJson() ? table.newCells(List.of(), new SeenColumns(List.of()), null) : null;
    }

    @Override
    public boolean writeKey(Row row, ByteSink out) {
        if (json != null) {
            json.read(row);
            int start = out.length();
            out.write(JsonText.keyOf(row.value(0)));
            PrefixFree.invertIf(table.letters().contains("r") ? 1 : 0, out, start);
            return true;
        }
        int cells = row.cells();
        while (cells > 0 && row.value(cells - 1).length() == 0) {
            cells--;
        }
        for (int cell = 0;
                cell < Math.max(cells, row.table().ragged() ? 1 : row.table().width());
                cell++) {
            if (cell == columns.size()) {
                columns.add(Column.parse("-u", Integer.toString(cell + 1), table.letters(), table.style())
                        .in(row.table().dialect()));
            }
            columns.get(cell).append(row.value(cell), row, out);
        }
        return true;
    }
}
