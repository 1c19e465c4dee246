package io.ringsort.cli.jobs;

import io.ringsort.codec.Text;
import java.util.ArrayList;
import java.util.List;

/** Reads the columns of a line that has spaces or tabs between them. */
final class Columns {
    private Columns() {}

    static List<Text> of(Text line) {
        List<Text> columns = new ArrayList<>();
        line.forEachToken(column -> columns.add(column.copy()));
        return columns;
    }

    static long wholeNumber(Text column) {
        try {
            return Long.parseLong(column.toString());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + column + "' is not a whole number of 64 bits", e);
        }
    }
}
