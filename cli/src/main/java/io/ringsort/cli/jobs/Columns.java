package io.ringsort.cli.jobs;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.rows.Quoting;
import io.ringsort.table.internal.rows.Row;
import java.util.ArrayList;
import java.util.List;

/** Reads the columns of a line that has spaces or tabs between them. */
final class Columns {
    private Columns() {}

    /** Returns each without the quotes around it. */
    static List<Text> of(Text line) {
        List<Text> columns = new ArrayList<>();
        line.forEachToken(token -> {
            Text column = token.copy();
            if (column.array()[column.offset()] == '"') {
                Quoting.DOUBLED.decode(column, new ByteSink());
            }
            columns.add(column);
        });
        return columns;
    }

    /** As {@link #of}, but the first of two columns may hold spaces if it is in quotes, or if a tab ends it. */
    static List<Text> ofNameAndNumber(Text line) {
        List<Text> columns = of(line);
        if (columns.size() <= 2) {
            return columns;
        }
        Text whole = Row.trim(line.copy());
        int length = whole.length();
        while (length > 0 && !isBlank(whole.array()[whole.offset() + length - 1])) {
            length--;
        }
        Text name = Row.trim(new Text().wrap(whole.array(), whole.offset(), length));
        int tab = whole.indexOf((byte) '\t', 0);
        boolean isOneColumn = tab >= name.length() || tab < 0;
        return isOneColumn && (Quoting.DOUBLED.decode(name, new ByteSink()) || tab >= 0)
                ? List.of(name, columns.get(columns.size() - 1))
                : columns;
    }

    private static boolean isBlank(byte b) {
        return b == ' ' || b == '\t';
    }

    static long wholeNumber(Text column) {
        try {
            return Long.parseLong(column.toString());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + column + "' is not a whole number of 64 bits", e);
        }
    }
}
