package io.ringsort.cli.table;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.input.OpenInput;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the user has said of a table. Each file's first lines settle the rest. */
public final class TableFormat {
    /** Each line is a row of one cell. */
    public static final TableFormat LINES = new TableFormat(List.of(), List.of(), false, List.of(""), false);

    private static final List<String> USUAL_SEPARATORS = List.of(",", ";", "\t", "|");

    final List<String> names;
    final List<Integer> columns;
    final boolean hasHeader;
    final List<String> separators;
    final boolean quotes;

    private TableFormat(
            List<String> names, List<Integer> columns, boolean hasHeader, List<String> separators, boolean quotes) {
        this.names = names;
        this.columns = columns;
        this.hasHeader = hasHeader;
        this.separators = separators;
        this.quotes = quotes;
    }

    /** The header is the first line that holds all {@code names}, under {@code separator} or else a usual one. */
    public static TableFormat named(List<String> names, @Nullable String separator, boolean quotes) {
        return new TableFormat(
                names, List.of(), true, separator == null ? USUAL_SEPARATORS : List.of(checked(separator)), quotes);
    }

    /** The columns are counted from 0, and a header is the first line that is not blank. */
    public static TableFormat numbered(List<Integer> columns, boolean hasHeader, String separator, boolean quotes) {
        return new TableFormat(List.of(), columns, hasHeader, List.of(checked(separator)), quotes);
    }

    private static String checked(String separator) {
        if (!separator.matches("[^\"\r\n]+")) {
            throw new CommandException("the separator cannot be empty, or hold a quote or a line end");
        }
        return separator.replace("\\t", "\t");
    }

    /** Reads {@code input} as far as its first row. */
    public Table readTop(OpenInput input) {
        return new TopReader(this, input).read();
    }
}
