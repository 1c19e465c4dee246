package io.ringsort.table.internal.columns;

import io.ringsort.table.TableException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Which columns some row has had, on any thread. Where no header lists the columns, a misspelt one would be missing from every
 * row, and the input would pass for sorted.
 */
public final class SeenColumns {
    private final List<Column> columns;

    /** Only ever set, and read once the threads are done. */
    private final boolean[] seen;

    private volatile @Nullable String sample;

    public SeenColumns(List<Column> columns) {
        this.columns = columns;
        seen = new boolean[columns.size()];
    }

    void found(int column) {
        if (!seen[column]) { // so that the cores can share its cache line
            seen[column] = true;
        }
    }

    /** @param instead says what the row has */
    void missed(Supplier<String> instead) {
        if (sample == null) {
            sample = instead.get();
        }
    }

    /** Refuses a column that was missed and never found. */
    public void check() {
        for (int i = 0; i < seen.length; i++) {
            if (!seen[i] && sample != null) {
                throw new TableException(
                        "no row has a column '" + columns.get(i).name() + "'; " + sample
                                + columns.get(i).suggestSpelling(List.of()));
            }
        }
    }
}
