package io.ringsort.table.internal.job;

import io.ringsort.codec.internal.types.Fields;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.columns.ValueStyle;
import io.ringsort.table.internal.rows.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes an object of each row of one file, with a field for each column of its name. An instance belongs to one thread. */
public final class RowObjects<T> {
    private final Class<T> type;
    private final Fields fields;
    private final List<FieldReader> readers = new ArrayList<>();
    private final List<Column> inFile = new ArrayList<>();
    private final @Nullable Object[] values;

    /** Refuses a type that no row can stand for, with an {@link IllegalArgumentException}. */
    public RowObjects(Class<T> type, ValueStyle style, @Nullable String datePattern) {
        this.type = type;
        fields = Fields.of(type);
        for (Fields.Member field : fields.members()) {
            readers.add(new FieldReader(field, style, datePattern));
        }
        values = new Object[readers.size()];
    }

    /** Returns the columns to look for. Without a header, the fields are the first ones in their order. */
    List<Column> columns(boolean byNames) {
        List<Column> columns = new ArrayList<>();
        for (FieldReader reader : readers) {
            columns.add(byNames ? reader.column() : reader.column().at(columns.size()));
        }
        return columns;
    }

    T read(Row row) {
        for (int i = 0; i < values.length; i++) {
            if (i == inFile.size()) {
                inFile.add(readers.get(i).column().in(row.table().dialect()));
            }
            values[i] = readers.get(i)
                    .read(inFile.get(i), row.value(row.table().columns().get(i)), row);
        }
        return type.cast(fields.create(values));
    }
}
