package io.ringsort.cli.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.table.Quotes;
import io.ringsort.cli.table.Row;
import io.ringsort.cli.table.Table;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.PrefixFree;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Takes one file's rows apart, into the columns of its side's model and the output's separator. Results last until the next. */
final class JoinColumns {
    private final Table file;
    private final int[] keyColumns;

    /** For each column of the model, the file's. Without a header they are the same. */
    private final int[] places;

    /** Whether a row is filled up to the model's width, so that what follows it stays in its columns. */
    private final boolean aligned;

    private final byte[] separator;
    private final boolean separatorChanges;
    private final ByteSink keyBytes = new ByteSink();
    private final ByteSink cellBytes = new ByteSink();
    private final Text key = new Text();
    private final JoinRow parts = new JoinRow(new Text(), new Text());

    JoinColumns(Table model, Table file, String separator, boolean outer) {
        this.file = file;
        this.separator = separator.getBytes(UTF_8);
        separatorChanges = !separator.equals(file.dialect().separator());
        keyColumns = model.columns().stream().mapToInt(column -> column).toArray();
        aligned = outer || model.hasHeader();
        places = places(model, file);
    }

    private static int[] places(Table model, Table file) {
        int[] places = file.hasHeader()
                ? file.header().placesOf(model.header())
                : IntStream.range(0, model.width()).toArray();
        if (file.width() > model.width() || Arrays.stream(places).anyMatch(place -> place < 0)) {
            throw differ(model, file);
        }
        return places;
    }

    private static CommandException differ(Table model, Table file) {
        return new CommandException(
                "the files of one side must have the same columns, but " + describe(model) + ", and " + describe(file));
    }

    private static String describe(Table table) {
        return table.input() + " has " + (table.hasHeader() ? "(" + table.header() + ")" : table.width());
    }

    private int place(int column) {
        return column < places.length ? places[column] : column;
    }

    /** Returns the bytes that rows must share to be joined: none if a key cell is empty. */
    Text keyOf(Row row) {
        keyBytes.setLength(0);
        for (int i = 0; i < keyColumns.length; i++) {
            if (keyColumns[i] >= (file.hasHeader() ? file.width() : row.cells())) {
                throw row.error("cannot join on column " + (keyColumns[i] + 1) + " of a line that has " + row.cells()
                        + "; is its separator " + file.dialect().shownSeparator() + "?");
            }
            Text value = row.value(place(keyColumns[i]));
            if (value.length() == 0) {
                return key.wrap(keyBytes.array(), 0, 0);
            }
            int start = keyBytes.length();
            keyBytes.write(value.array(), value.offset(), value.length());
            if (i < keyColumns.length - 1) {
                PrefixFree.terminate(keyBytes, start);
            }
        }
        return key.wrap(keyBytes.array(), 0, keyBytes.length());
    }

    JoinRow partsOf(Row row) {
        if (aligned) {
            row.checkWidth(places.length);
        }
        return arrange(row::written, aligned ? places.length : row.cells());
    }

    JoinRow header() {
        List<Text> written = file.header().written();
        return arrange(cell -> cell < written.size() ? written.get(cell) : new Text(), places.length);
    }

    private JoinRow arrange(IntFunction<Text> cells, int width) {
        cellBytes.setLength(0);
        for (int i = 0; i < keyColumns.length; i++) {
            cellBytes.write(separator, 0, i == 0 ? 0 : separator.length);
            append(cells.apply(place(keyColumns[i])));
        }
        int keyEnd = cellBytes.length();
        for (int column = 0; column < width; column++) {
            if (!isKey(column)) {
                cellBytes.write(separator);
                append(cells.apply(place(column)));
            }
        }
        parts.key().wrap(cellBytes.array(), 0, keyEnd);
        parts.others().wrap(cellBytes.array(), keyEnd, cellBytes.length() - keyEnd);
        return parts;
    }

    private boolean isKey(int column) {
        for (int keyColumn : keyColumns) {
            if (keyColumn == column) {
                return true;
            }
        }
        return false;
    }

    private void append(Text cell) {
        if (!separatorChanges || cell.indexOf(separator[0], 0) < 0) {
            cellBytes.write(cell.array(), cell.offset(), cell.length());
        } else if (file.dialect().quotes()) {
            Text value = Row.trim(cell.copy());
            Quotes.remove(value, new ByteSink());
            Quotes.append(value, cellBytes);
        } else {
            throw new CommandException("a cell of " + file.input()
                    + " holds the output's separator, and --no-quotes leaves no way to write it");
        }
    }
}
