package io.ringsort.table;

import io.ringsort.table.internal.group.Measure;

/**
 * A figure that {@link Table#group} works out for each group. A column is written as for {@link Table#by}. Its missing cells are
 * left out, and a figure of no cells is missing too. Ringsort implements this interface.
 */
public interface Aggregate {
    /** Returns the number of rows, as the column {@code count}. */
    static Aggregate count() {
        return new Measure(Measure.Kind.COUNT, "");
    }

    /** Returns the exact sum, as a column such as {@code sum_amount}. */
    static Aggregate sum(String column) {
        return new Measure(Measure.Kind.SUM, column);
    }

    /** Returns the mean, to 16 digits or to as many places as the values have. */
    static Aggregate mean(String column) {
        return new Measure(Measure.Kind.MEAN, column);
    }

    /** Returns the least value. Without a type, numbers compare as numbers, and come before other text. */
    static Aggregate min(String column) {
        return new Measure(Measure.Kind.MIN, column);
    }

    /** Returns the greatest value, compared as for {@link #min}. */
    static Aggregate max(String column) {
        return new Measure(Measure.Kind.MAX, column);
    }

    /** Returns the first value in the order of the input. */
    static Aggregate first(String column) {
        return new Measure(Measure.Kind.FIRST, column);
    }

    /** Returns the last value in the order of the input. */
    static Aggregate last(String column) {
        return new Measure(Measure.Kind.LAST, column);
    }
}
