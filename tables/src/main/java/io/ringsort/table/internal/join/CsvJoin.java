package io.ringsort.table.internal.join;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.table.JoinKind;
import io.ringsort.table.internal.rows.CellWriter;
import io.ringsort.table.internal.rows.Dialect;
import io.ringsort.table.internal.rows.Header;
import io.ringsort.table.internal.rows.Row;
import io.ringsort.table.internal.rows.TableFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Joins rows of CSV, with their cells as they were written: the key, the left row's other cells, and the right row's.
 *
 * <pre>
 * a left value    | the key's cells | each other cell, after a separator |
 * a right value   | length of the key's cells: 4 | the same |       the first two only in a full join
 * </pre>
 */
final class CsvJoin implements JoinFormat {
    private final Sides sides;
    private final JoinKind kind;
    private final String suffix;
    private final boolean hasHeader;

    /** Whether the output is the left rows alone, with their columns in place. */
    private final boolean filters;

    private final byte[] leftBlanks;
    private final byte[] rightBlanks;

    CsvJoin(Sides sides, JoinKind kind, String suffix) {
        this.sides = sides;
        this.kind = kind;
        this.suffix = suffix;
        filters = kind == JoinKind.SEMI || kind == JoinKind.ANTI;
        hasHeader = sides.haveHeaders();
        leftBlanks = blanks(sides.left.model());
        rightBlanks = blanks(filters ? null : sides.right.model());
    }

    /** Returns the empty cells that stand for the other columns of a row which a side lacks. */
    private byte[] blanks(@Nullable TableFile model) {
        if (model == null) {
            return new byte[0];
        }
        int others = model.width() - Set.copyOf(model.columns()).size();
        return dialect().separator().repeat(Math.max(0, others)).getBytes(UTF_8);
    }

    private Dialect dialect() {
        return requireNonNull(sides.model(true)).dialect();
    }

    @Override
    public BiConsumer<Row, ByteSink> newEncoder(boolean isLeft) {
        return new BiConsumer<>() {
            private @Nullable FileCells cells;

            @Override
            @SuppressWarnings("ReferenceEquality") // each file has one instance
            public void accept(Row row, ByteSink out) {
                if (cells == null || cells.file != row.table()) {
                    cells = new FileCells(isLeft, row.table());
                }
                cells.append(row, out);
            }
        };
    }

    @Override
    public boolean appendHeader(ByteSink line) {
        TableFile left = sides.left.model();
        TableFile right = filters ? null : sides.right.model();
        if (!hasHeader || (left == null && kind != JoinKind.FULL) || (right == null && kind == JoinKind.INNER)) {
            return false;
        }
        TableFile first = left != null ? left : requireNonNull(right);
        FileCells cells = new FileCells(left != null, first);
        cells.appendKey(first.header().written()::get, line);
        cells.appendOthers(first.header().written()::get, first.width(), line);
        if (left != null && right != null) {
            new FileCells(false, right)
                    .appendOthers(renamed(right, left.header().names())::get, right.width(), line);
        }
        return true;
    }

    /** Returns the right side's names. One that the left side has too gains the suffix, so that it can be asked for. */
    private List<Text> renamed(TableFile right, List<String> leftNames) {
        Set<String> theirs = Header.newNames();
        theirs.addAll(leftNames);
        Set<String> taken = Header.newNames();
        taken.addAll(leftNames);
        taken.addAll(right.header().names());
        List<Text> written = new ArrayList<>(right.header().written());
        for (int column = 0; column < written.size(); column++) {
            String name = right.header().names().get(column);
            if (!right.columns().contains(column) && !name.isEmpty() && theirs.contains(name)) {
                String added = Header.claim(name + suffix, taken).substring(name.length());
                written.set(column, withSuffix(written.get(column), added, right.dialect()));
            }
        }
        return written;
    }

    /** Works on the bytes, which need not be UTF-8, and keeps any quotes. */
    private static Text withSuffix(Text cell, String added, Dialect dialect) {
        Text name = Row.trim(cell.copy());
        boolean quoted = dialect.quoting().decode(name, new ByteSink());
        ByteSink longer = new ByteSink();
        longer.write(name.array(), name.offset(), name.length());
        longer.write(added.getBytes(UTF_8));
        name.wrap(longer.array(), 0, longer.length());
        ByteSink written = new ByteSink();
        if (quoted) {
            dialect.quoting().encode(name, written);
        } else {
            new CellWriter(dialect).append(name, written);
        }
        return name.wrap(written.array(), 0, written.length());
    }

    @Override
    public void appendPair(@Nullable Text left, @Nullable Text right, ByteSink line) {
        int keyBytes = right != null && kind == JoinKind.FULL
                ? Integer.BYTES + Bytes.getInt(right.array(), right.offset())
                : 0;
        if (left != null) {
            line.write(left.array(), left.offset(), left.length());
        } else if (right != null) {
            line.write(right.array(), right.offset() + Integer.BYTES, keyBytes - Integer.BYTES);
            line.write(leftBlanks);
        }
        if (right != null) {
            line.write(right.array(), right.offset() + keyBytes, right.length() - keyBytes);
        } else {
            line.write(rightBlanks);
        }
    }

    /** Puts one file's cells into the columns of its side's model, and into the output's dialect. */
    private final class FileCells {
        final TableFile file;
        private final boolean isLeft;
        private final int[] keys;

        /** The columns that come first: the keys, or else only the first. */
        private final int[] leading;

        private final IntFunction<Text> ofRow = this::written;
        private @Nullable Row current;
        private final BitSet leads = new BitSet();

        /** For each column of the model, the file's. */
        private final int[] places;

        /** Whether a row is filled up to the model's width, so that what follows it stays in its columns. */
        private final boolean aligned;

        private final CellWriter writer = new CellWriter(dialect());
        private final boolean separatorChanges;
        private final boolean quotingChanges;

        FileCells(boolean isLeft, TableFile file) {
            TableFile model = requireNonNull(sides.side(isLeft).model());
            this.isLeft = isLeft;
            this.file = file;
            keys = model.columns().stream().mapToInt(column -> column).toArray();
            leading = filters ? new int[] {0} : keys;
            Arrays.stream(leading).forEach(leads::set);
            places = file.placesOf(model);
            aligned = kind == JoinKind.LEFT || kind == JoinKind.FULL || hasHeader;
            separatorChanges = !dialect().separator().equals(file.dialect().separator());
            quotingChanges = dialect().quoting() != file.dialect().quoting();
        }

        void append(Row row, ByteSink out) {
            for (int key : keys) {
                if (!hasHeader && key >= row.cells()) {
                    throw row.error("cannot join on column " + (key + 1) + " of a line that has " + row.cells()
                            + "; is its separator " + file.dialect().shownSeparator() + "?");
                }
            }
            if (aligned) {
                row.checkWidth(places.length);
            }
            current = row;
            if (isLeft) {
                appendKey(ofRow, out);
            } else if (filters) {
                return;
            } else if (kind == JoinKind.FULL) {
                int start = out.length();
                out.writeInt(0);
                appendKey(ofRow, out);
                Bytes.putInt(out.array(), start, out.length() - start - Integer.BYTES);
            }
            appendOthers(ofRow, aligned ? places.length : row.cells(), out);
        }

        private Text written(int cell) {
            return requireNonNull(current).written(cell);
        }

        void appendKey(IntFunction<Text> cells, ByteSink out) {
            for (int i = 0; i < leading.length; i++) {
                out.write(writer.separator(), 0, i == 0 ? 0 : writer.separator().length);
                append(cells, leading[i], out);
            }
        }

        void appendOthers(IntFunction<Text> cells, int width, ByteSink out) {
            for (int column = leads.nextClearBit(0); column < width; column = leads.nextClearBit(column + 1)) {
                out.write(writer.separator());
                append(cells, column, out);
            }
        }

        private void append(IntFunction<Text> cells, int column, ByteSink out) {
            Text cell = cells.apply(column < places.length ? places[column] : column);
            if (quotingChanges || (separatorChanges && cell.indexOf(writer.separator()[0], 0) >= 0)) {
                Text value = Row.trim(cell.copy());
                file.dialect().quoting().decode(value, new ByteSink());
                writer.append(value, out);
            } else {
                out.write(cell.array(), cell.offset(), cell.length());
            }
        }
    }
}
