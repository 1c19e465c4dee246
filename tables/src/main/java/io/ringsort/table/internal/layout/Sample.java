package io.ringsort.table.internal.layout;

import io.ringsort.table.internal.rows.Dialect;
import io.ringsort.table.internal.rows.MissingWords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The first rows of a file under one dialect, and the shape of the table that they suggest. */
record Sample(Dialect dialect, List<SampleRow> rows) {
    Sample below(SampleRow row) {
        return new Sample(dialect, rows.subList(indexOf(row) + 1, rows.size()));
    }

    Sample above(SampleRow row) {
        return new Sample(dialect, rows.subList(0, indexOf(row)));
    }

    private int indexOf(SampleRow row) {
        int index = 0;
        while (rows.get(index).start() != row.start()) {
            index++;
        }
        return index;
    }

    /** Returns the number of cells that most rows have, and of equally common ones the first. It is 0 if there is no row. */
    int usualWidth() {
        List<SampleRow> counted = withoutComments();
        int usual = 0;
        int most = 0;
        for (SampleRow row : counted) {
            int count = row.width() == usual ? most : countOfWidth(row.width());
            if (count > most) {
                usual = row.width();
                most = count;
            }
        }
        return usual == 0 && !rows.isEmpty() ? rows.get(0).width() : usual;
    }

    int countOfWidth(int width) {
        int count = 0;
        for (SampleRow row : rows) {
            count += row.width() == width && !row.isComment() ? 1 : 0;
        }
        return count;
    }

    /** Returns the number of columns that at least half of the rows fill up to. */
    int usualReach() {
        List<SampleRow> counted = withoutComments();
        int[] reaches = new int[counted.size()];
        for (int i = 0; i < reaches.length; i++) {
            reaches[i] = counted.get(i).reach();
        }
        Arrays.sort(reaches);
        return reaches.length == 0 ? 0 : reaches[reaches.length / 2];
    }

    List<SampleRow> withoutComments() {
        List<SampleRow> others = new ArrayList<>();
        for (SampleRow row : rows) {
            if (!row.isComment()) {
                others.add(row);
            }
        }
        return others;
    }

    boolean hasFigure() {
        for (SampleRow row : rows) {
            if (row.hasFigure()) {
                return true;
            }
        }
        return false;
    }

    /** Returns the number of figures in a column, or 0 if it has any other value. */
    int figuresIn(int column) {
        int figures = 0;
        for (SampleRow row : rows) {
            String cell = row.cell(column);
            if (SampleRow.isFigure(cell)) {
                figures++;
            } else if (!cell.isEmpty() && !MissingWords.contains(cell)) {
                return 0;
            }
        }
        return figures;
    }
}
