package io.ringsort.cli.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.keys.UnicodeComparison;
import io.ringsort.table.internal.rows.Quoting;
import io.ringsort.table.internal.rows.Row;
import io.ringsort.table.internal.rows.TableFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes one file's rows apart, into the columns of its side's model and the output's separator. Results last until the next. */
final class JoinColumns {
    private static final String SUFFIX = "_right";

    private final TableFile file;
    private final List<Column> keys;
    private final int[] keyColumns;

    /** Null once it has been shown a key of this file. */
    private @Nullable KeyEncodings encodings;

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

    JoinColumns(
            TableFile model,
            TableFile file,
            List<Column> keys,
            KeyEncodings encodings,
            String separator,
            boolean outer) {
        this.file = file;
        this.keys = keys.stream().map(key -> key.in(file.dialect())).toList();
        this.encodings = encodings;
        this.separator = separator.getBytes(UTF_8);
        separatorChanges = !separator.equals(file.dialect().separator());
        keyColumns = model.columns().stream().mapToInt(column -> column).toArray();
        aligned = outer || model.hasHeader();
        places = places(model, file);
    }

    private static int[] places(TableFile model, TableFile file) {
        int[] places = file.hasHeader()
                ? file.header().placesOf(model.header())
                : IntStream.range(0, model.width()).toArray();
        if (file.width() > model.width() || Arrays.stream(places).anyMatch(place -> place < 0)) {
            throw differ(model, file);
        }
        return places;
    }

    private static TableException differ(TableFile model, TableFile file) {
        return new TableException(
                "the files of one side must have the same columns, but " + describe(model) + ", and " + describe(file));
    }

    private static String describe(TableFile table) {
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
            if (encodings != null
                    && !UnicodeComparison.isAscii(value.array(), value.offset(), value.offset() + value.length())) {
                encodings.add(value, row);
                encodings = null;
            }
            if (!keys.get(i).append(value, row, keyBytes)) {
                return key.wrap(keyBytes.array(), 0, 0);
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

    /** Returns the file's names, with or without those of the keys. */
    List<String> names(boolean withKeys) {
        return IntStream.range(0, places.length)
                .filter(column -> withKeys || !isKey(column))
                .mapToObj(file.header().names()::get)
                .toList();
    }

    /** Returns the header. A name that the other side has {@code taken} gains a suffix, so that it can be asked for. */
    JoinRow header(List<String> taken) {
        Set<String> theirs = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        theirs.addAll(taken);
        Set<String> all = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        all.addAll(taken);
        all.addAll(names(false));
        List<Text> written = new ArrayList<>(file.header().written());
        for (int column = 0; column < written.size(); column++) {
            String name = file.header().names().get(column);
            if (!isKey(column) && !name.isEmpty() && theirs.contains(name)) {
                String suffix = SUFFIX;
                for (int count = 2; !all.add(name + suffix); count++) {
                    suffix = SUFFIX + count;
                }
                written.set(column, withSuffix(written.get(column), suffix));
            }
        }
        return arrange(written::get, places.length).copy();
    }

    /** Works on the bytes, which need not be UTF-8, and inside any quotes. */
    private Text withSuffix(Text cell, String suffix) {
        Text name = Row.trim(cell.copy());
        boolean quoted = file.dialect().quoting() != Quoting.NONE
                && name.length() > 1
                && name.array()[name.offset()] == '"'
                && name.array()[name.offset() + name.length() - 1] == '"';
        ByteSink longer = new ByteSink();
        longer.write(name.array(), name.offset(), name.length() - (quoted ? 1 : 0));
        longer.write((suffix + (quoted ? "\"" : "")).getBytes(UTF_8));
        return new Text().wrap(longer.array(), 0, longer.length());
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
        } else if (file.dialect().quoting() != Quoting.NONE) {
            Text value = Row.trim(cell.copy());
            file.dialect().quoting().decode(value, new ByteSink());
            file.dialect().quoting().encode(value, cellBytes);
        } else {
            throw new TableException("a cell of " + file.input()
                    + " holds the output's separator, and --no-quotes leaves no way to write it");
        }
    }
}
