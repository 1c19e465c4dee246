package io.ringsort.table.internal.sort;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.table.internal.columns.Cells;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.columns.CsvCells;
import io.ringsort.table.internal.columns.JsonCells;
import io.ringsort.table.internal.columns.SeenColumns;
import io.ringsort.table.internal.columns.ValueStyle;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.layout.TableFormat;
import io.ringsort.table.internal.layout.TableFormat.Syntax;
import io.ringsort.table.internal.rows.TableFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table, and all that has been said of it.
 *
 * @param format without keys
 * @param by the key columns, as they were written
 * @param letters those of the command's flags {@code -r}, {@code -n}, {@code -f}, {@code -h} and {@code -V}
 */
public record TableSpec(
        List<Input> inputs,
        TableFormat format,
        ValueStyle style,
        List<String> by,
        String letters,
        SortSettings settings,
        Watcher watcher) {
    public boolean isJson() {
        return format.syntax() == Syntax.LINES;
    }

    public Settings resolvedSettings() {
        return Settings.resolve(settings, System.getProperties());
    }

    /** Reads key columns that were given with {@code flag}. */
    public List<Column> keys(String flag, List<String> written) {
        List<Column> columns = new ArrayList<>();
        for (String text : written) {
            columns.add(Column.parse(flag, text, letters, style));
        }
        return columns;
    }

    /** Returns one thread's reader of {@code columns}. For the model, see {@link CsvCells}. */
    public Cells newCells(List<Column> columns, SeenColumns seen, @Nullable TableFile model) {
        return isJson() ? new JsonCells(columns, seen) : new CsvCells(columns, seen, model);
    }
}
