package io.ringsort.table.internal.rows;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.files.Input;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the start of a file has shown.
 *
 * @param header its column names, or none
 * @param columns those that were asked for, counted from 0
 * @param width the number of cells in the header, or else in most of the first rows
 * @param ragged whether a row may be wider than that
 * @param firstLine the number of the line after the preamble
 * @param footer its last lines, if the user has said how many are no rows
 */
public record TableFile(
        Input input,
        Dialect dialect,
        Preamble preamble,
        Header header,
        List<Integer> columns,
        int width,
        boolean ragged,
        long firstLine,
        @Nullable Footer footer) {
    /** Returns whether the file has neither a header nor a row. */
    public boolean isEmpty() {
        return width == 0;
    }

    /** Returns this file for a reader that starts on a later line. */
    public TableFile from(long line) {
        return new TableFile(input, dialect, preamble, header, columns, width, ragged, line, footer);
    }

    public boolean hasHeader() {
        return !header.names().isEmpty();
    }

    /** Returns a column's name without its blanks and quotes, as bytes, which need not be UTF-8. */
    public Text nameOf(int column) {
        Text name = Row.trim(header.written().get(column).copy());
        dialect.quoting().decode(name, new ByteSink());
        return name;
    }

    /** Returns where this file has each column of {@code model}, and refuses it if it has other columns. */
    public int[] placesOf(TableFile model) {
        int[] places = hasHeader()
                ? header.placesOf(model.header)
                : IntStream.range(0, model.width).toArray();
        if (width > model.width
                || hasHeader() != model.hasHeader()
                || Arrays.stream(places).anyMatch(place -> place < 0)) {
            throw new TableException("the files of one side must have the same columns, but " + model.describe()
                    + ", and " + describe());
        }
        return places;
    }

    private String describe() {
        return input + " has " + (hasHeader() ? "(" + header + ")" : width);
    }

    String describeWidth(int cells) {
        return (hasHeader() ? "the header has " + cells + " (" + header + ")" : "the first rows have " + cells)
                + "; a cell that holds " + dialect.shownSeparator()
                + " needs quotes, -t names another separator, and --skip N passes over a title"
                + (hasHeader() || ragged ? "" : "; --ragged takes rows of any width");
    }
}
