package io.ringsort.table.internal.join;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.Encoder;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.columns.Cells;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.columns.ValueStyle;
import io.ringsort.table.internal.rows.CellWriter;
import io.ringsort.table.internal.rows.Header;
import io.ringsort.table.internal.rows.Row;
import io.ringsort.table.internal.rows.TableFile;
import io.ringsort.table.internal.sort.TableSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares rows of CSV by the text of their cells. The columns are those of the new table, and then those that only the old one
 * has. A value is a cell for each, after its length as a VInt.
 */
final class CsvDiff implements DiffFormat {
    private static final Text EMPTY = new Text();

    private final Sides sides;
    private final boolean hasHeader;
    private final CellWriter writer;
    private final List<Integer> keys;
    private final Column oldText;
    private final Column newText;

    // For each column, its name and its place in each side's model, or -1. Without a header there are none.
    private final List<Text> names = new ArrayList<>();
    private final List<Integer> inOld = new ArrayList<>();
    private final List<Integer> inNew = new ArrayList<>();

    private final ByteSource one = new ByteSource();
    private final ByteSource other = new ByteSource();
    private final ByteSink listed = new ByteSink();
    private final Text oneCell = new Text();
    private final Text otherCell = new Text();

    /** @param newer the model of the new table, or of the old one if that is empty */
    CsvDiff(Sides sides, TableFile newer) {
        this.sides = sides;
        TableFile older = requireNonNull(sides.model(true));
        hasHeader = sides.haveHeaders();
        writer = new CellWriter(newer.dialect());
        keys = newer.columns();
        oldText = textOf(sides.left.table());
        newText = textOf(sides.right.table());
        if (hasHeader) {
            matchColumns(older, newer);
        } else if (!older.columns().equals(keys)) {
            throw new TableException(
                    "without a header, columns are matched by position, so the key must have the same on both sides");
        }
    }

    private static Column textOf(TableSpec table) {
        return Column.parse(
                "--on", "1", "", new ValueStyle(false, false, table.style().nulls(), null));
    }

    private void matchColumns(TableFile older, TableFile newer) {
        int[] places = older.header().placesOf(newer.header());
        BitSet matched = new BitSet();
        for (int column = 0; column < places.length; column++) {
            int key = keys.indexOf(column);
            int place = key >= 0
                    ? older.columns().get(key)
                    : older.columns().contains(places[column]) ? -1 : places[column];
            addColumn(newer, column, place, column);
            matched.set(place + 1);
        }
        for (int column = 0; column < older.width(); column++) {
            if (!matched.get(column + 1)) {
                addColumn(older, column, column, -1);
            }
        }
    }

    private void addColumn(TableFile file, int column, int oldPlace, int newPlace) {
        names.add(file.nameOf(column));
        inOld.add(oldPlace);
        inNew.add(newPlace);
    }

    @Override
    public Encoder newEncoder(boolean isOld) {
        return new Encoder() {
            private @Nullable TableFile file;
            private int[] cells = {};

            @Override
            @SuppressWarnings("ReferenceEquality") // each file has one instance
            public void append(Row row, Cells unused, ByteSink out) {
                if (file != row.table()) {
                    file = row.table();
                    int[] places = file.placesOf(requireNonNull(sides.model(isOld)));
                    cells = (isOld ? inOld : inNew)
                            .stream()
                                    .mapToInt(place -> place < 0 ? -1 : places[place])
                                    .toArray();
                }
                for (int cell : cells) {
                    out.writeText(cell < 0 ? EMPTY : row.value(cell));
                }
                for (int cell = 0; !hasHeader && cell < Math.max(row.cells(), width()); cell++) {
                    out.writeText(row.value(cell));
                }
            }
        };
    }

    private int width() {
        return Math.max(
                requireNonNull(sides.model(true)).width(),
                requireNonNull(sides.model(false)).width());
    }

    @Override
    public boolean appendHeader(ByteSink line) {
        if (hasHeader) {
            Set<String> taken = Header.newNames();
            names.forEach(name -> taken.add(name.toString()));
            appendStart(CHANGE, Text.of(COLUMNS), line);
            for (Text name : names) {
                boolean clashes = name.toString().equalsIgnoreCase(CHANGE)
                        || name.toString().equalsIgnoreCase(COLUMNS);
                line.write(writer.separator());
                writer.append(clashes ? Text.of(Header.claim(name.toString(), taken)) : name, line);
            }
        }
        return hasHeader;
    }

    private void appendStart(String change, Text columns, ByteSink line) {
        writer.append(oneCell.set(change), line);
        line.write(writer.separator());
        writer.append(columns, line);
    }

    @Override
    public List<Text> changedColumns(Text older, Text newer) {
        List<Text> changed = new ArrayList<>();
        one.wrap(older.array(), older.offset(), older.length());
        other.wrap(newer.array(), newer.offset(), newer.length());
        for (int column = 0; one.remaining() > 0 || other.remaining() > 0; column++) {
            if (!next(one, oneCell).equals(next(other, otherCell))
                    && !keys.contains(column)
                    && !oldText.takesAsEqual(oneCell, newText, otherCell)) {
                Text name = hasHeader ? names.get(column) : EMPTY;
                changed.add(name.length() == 0 ? Text.of(Integer.toString(column + 1)) : name);
            }
        }
        return changed;
    }

    private static Text next(ByteSource cells, Text view) {
        int length = cells.remaining() == 0 ? 0 : cells.readVInt();
        return view.wrap(cells.array(), cells.take(length), length);
    }

    @Override
    public void appendRow(String change, List<Text> columns, Text value, ByteSink line) {
        listed.setLength(0);
        for (Text name : columns) {
            if (listed.length() > 0) {
                listed.write(writer.separator()[0] == ';' ? ',' : ';');
            }
            listed.write(name.array(), name.offset(), name.length());
        }
        appendStart(change, new Text().wrap(listed.array(), 0, listed.length()), line);
        for (one.wrap(value.array(), value.offset(), value.length()); one.remaining() > 0; ) {
            line.write(writer.separator());
            writer.append(next(one, oneCell), line);
        }
    }

    @Override
    public String describeKey(Text value) {
        List<String> cells = new ArrayList<>();
        for (one.wrap(value.array(), value.offset(), value.length()); one.remaining() > 0; ) {
            cells.add(next(one, oneCell).toString());
        }
        return Header.show(keys.stream()
                .map(key -> key < cells.size() ? "'" + cells.get(key) + "'" : "''")
                .toList());
    }
}
