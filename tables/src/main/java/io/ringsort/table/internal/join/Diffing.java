package io.ringsort.table.internal.join;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.files.Destination;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.rows.Row;
import io.ringsort.table.internal.rows.TableFile;
import io.ringsort.table.internal.sort.RowEncoder;
import io.ringsort.table.internal.sort.TableSpec;
import io.ringsort.table.internal.sort.TableWriter;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code diff}. The old table is the left side, so a key's new row comes first, and is held until the old one has been seen. */
public final class Diffing implements Sides.KeyVisitor {
    private final Sides sides;
    private final DiffFormat format;
    private final Destination destination;
    private final Text view = new Text();
    private final Text newer = new Text();
    private final ByteSink newerBytes = new ByteSink();
    private final ByteSink olderBytes = new ByteSink();
    private final Text older = new Text();
    private boolean hasNewer;
    private boolean hasOlder;
    private @Nullable TableWriter writer;
    private long rows;

    private Diffing(Sides sides, Destination destination) {
        this.sides = sides;
        this.destination = destination;
        TableFile model = sides.model(false);
        format = model == null || sides.left.table().isJson() ? new JsonDiff(sides) : new CsvDiff(sides, model);
    }

    /** Returns the number of rows that differ. */
    public static long diff(TableSpec older, TableSpec newer, Destination destination) {
        try (Sides sides = new Sides("diff", older, newer)) {
            return new Diffing(sides, destination).run();
        }
    }

    private long run() {
        try {
            sides.match(this::newEncoder, destination, this);
            writer().commit();
            return rows;
        } finally {
            if (writer != null) {
                writer.close();
            }
        }
    }

    private RowEncoder newEncoder(boolean isOld) {
        Sides.Keys keys = sides.new Keys(isOld);
        DiffFormat.Encoder values = format.newEncoder(isOld);
        return new RowEncoder() {
            @Override
            public boolean writeKey(Row row, ByteSink out) {
                return keys.append(row, out) || !isBlank(row);
            }

            @Override
            public void writeValue(Row row, ByteSink out) {
                out.writeBoolean(isOld);
                values.append(row, keys.cells(), out);
            }
        };
    }

    /** A spreadsheet saves an empty row as separators alone. */
    private static boolean isBlank(Row row) {
        return IntStream.range(0, row.cells()).allMatch(cell -> row.value(cell).length() == 0);
    }

    /** Opens the output when it is first needed, which is after all input has been read. */
    private TableWriter writer() {
        if (writer == null) {
            writer = new TableWriter(sides.run.open(destination), sides.model(false), true);
            if (format.appendHeader(writer.line())) {
                writer.endLine();
            }
        }
        return writer;
    }

    @Override
    public void startKey(Text key) {
        hasOlder = false;
        hasNewer = false;
    }

    @Override
    public void accept(RecordView record) {
        boolean isOld = Sides.isLeft(record);
        Text value = Sides.valueOf(record, view);
        if (isOld ? hasOlder : hasNewer) {
            List<Input> inputs = sides.side(isOld).table().inputs();
            throw new TableException("the key " + format.describeKey(value) + " repeats in "
                    + (inputs.size() == 1 ? inputs.get(0) : isOld ? "the old table" : "the new table")
                    + "; a diff needs a key that tells every row apart, and --on may be repeated");
        }
        ByteSink copy = isOld ? olderBytes : newerBytes;
        copy.clear(Block.TARGET_BYTES);
        copy.write(value.array(), value.offset(), value.length());
        (isOld ? older : newer).wrap(copy.array(), 0, copy.length());
        hasOlder |= isOld;
        hasNewer |= !isOld;
    }

    @Override
    public void endKey() {
        if (!hasOlder || !hasNewer) {
            write(hasNewer ? "added" : "removed", List.of(), hasNewer ? newer : older);
        } else if (!older.equals(newer)) {
            List<Text> columns = format.changedColumns(older, newer);
            if (!columns.isEmpty()) {
                write("changed", columns, newer);
            }
        }
    }

    private void write(String change, List<Text> columns, Text value) {
        format.appendRow(change, columns, value, writer().line());
        writer().endLine();
        rows++;
    }
}
