package io.ringsort.table.internal.rows;

import io.ringsort.codec.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Knows a table's header when it comes again among the rows, as it does after {@code cat a.csv b.csv}. */
final class RepeatedHeaders {
    /** With fewer columns, a row that has the names in another order may well be data. */
    private static final int MIN_REORDERED = 3;

    private final TableFile table;
    private final List<Text> names = new ArrayList<>();
    private final Set<Text> distinctNames;

    // Few rows get past these two: the first bytes that a header can have, and a bit for the length of each name.
    private final boolean[] starts = new boolean[256];
    private long lengths;

    RepeatedHeaders(TableFile table) {
        this.table = table;
        for (int column = 0; column < table.header().names().size(); column++) {
            Text name = table.nameOf(column);
            names.add(name);
            lengths |= 1L << name.length();
            Text start = name.length() > 0 ? name : Text.of(table.dialect().separator());
            starts[start.array()[start.offset()] & 0xff] = true;
            starts['"'] = true;
            starts[' '] = true;
        }
        distinctNames = new HashSet<>(names);
    }

    boolean mayStartWith(byte first) {
        return starts[first & 0xff];
    }

    /**
     * Returns whether {@code row} is the header again, and refuses one that may be a header but cannot just be dropped.
     *
     * @param marked whether a byte order mark was before it
     */
    boolean isRepeat(Row row, boolean marked) {
        if ((lengths & 1L << row.value(0).length()) == 0) {
            return false;
        }
        boolean inOrder = true;
        for (int cell = 0; cell < names.size(); cell++) {
            Text value = row.value(cell);
            if (!distinctNames.contains(value)) {
                return false;
            }
            inOrder &= value.equals(names.get(cell));
        }
        if (!inOrder) {
            if (distinctNames.size() >= MIN_REORDERED && hasEveryName(row)) {
                throw row.error("this is the header in another order, so the rows below it would be misread");
            }
            return false;
        }
        if (!table.preamble().above().isBlank()) {
            throw row.error("the header comes again, and so its title may be among the rows;"
                    + " give the tables as separate files");
        }
        if (names.size() == 1 && !marked) {
            throw row.error("'" + table.header() + "' may be the header again, or a row: give the tables as separate"
                    + " files, or keep it as a row with --skip 1 --no-header and the column's number");
        }
        return true;
    }

    private boolean hasEveryName(Row row) {
        Set<Text> values = new HashSet<>();
        for (int cell = 0; cell < names.size(); cell++) {
            values.add(row.value(cell).copy());
        }
        return values.size() == distinctNames.size();
    }
}
