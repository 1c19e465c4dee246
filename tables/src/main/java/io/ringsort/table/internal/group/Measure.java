package io.ringsort.table.internal.group;

import static java.util.Objects.requireNonNull;

import io.ringsort.table.Aggregate;
import io.ringsort.table.internal.columns.Cells;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.columns.ValueStyle;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One figure that is asked of each group.
 *
 * @param column as it was written, or nothing for a count
 */
public record Measure(Measure.Kind kind, String column) implements Aggregate {
    /** Each is named as its flag is, and as its column of the output starts. */
    public enum Kind {
        COUNT,
        SUM,
        MIN,
        MAX,
        MEAN,
        FIRST,
        LAST
    }

    public Measure {
        requireNonNull(column, "column");
    }

    String name() {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    /** Returns null for a count. */
    @Nullable
    Column parse(ValueStyle style) {
        String flag = "--" + name();
        return switch (kind) {
            case COUNT -> null;
            case SUM, MEAN -> Column.summed(flag, column, style);
            case MIN, MAX -> Column.ranked(flag, column, style);
            case FIRST, LAST -> Column.parse(flag, column, "", style);
        };
    }

    /** @param index that of its column among the {@link Cells} */
    Accumulator newAccumulator(int index, char point) {
        return switch (kind) {
            case COUNT -> new Count();
            case SUM, MEAN -> new Sum(index, kind == Kind.MEAN, point);
            case MIN -> new Pick(index, Pick.Rule.MIN);
            case MAX -> new Pick(index, Pick.Rule.MAX);
            case FIRST -> new Pick(index, Pick.Rule.FIRST);
            case LAST -> new Pick(index, Pick.Rule.LAST);
        };
    }
}
