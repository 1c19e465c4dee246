package io.ringsort.table.internal.sort;

import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.columns.Cells;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.columns.SeenColumns;
import io.ringsort.table.internal.layout.TableFormat;
import io.ringsort.table.internal.rows.Row;
import io.ringsort.table.internal.rows.RowCutter;
import io.ringsort.table.internal.rows.TableFile;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files of one table, to be read once. The first that is not empty is opened at once, as the model of the output. */
public final class RowSource implements AutoCloseable {
    private final TableSpec table;
    private final List<Column> columns;
    private final SeenColumns seen;
    private final RowCutter cutter;
    private final @Nullable TableFile model;

    public RowSource(TableSpec table, List<Column> columns, Reading reading) {
        this.table = table;
        this.columns = columns;
        seen = new SeenColumns(columns);
        TableFormat format = table.format().withKeys(columns);
        cutter = new RowCutter(
                table.inputs(), reading.decompression(), input -> checked(format.readLayout(input)), reading::addBytes);
        try {
            model = cutter.openFirst();
        } catch (RuntimeException | Error e) {
            try (cutter) {
                throw e;
            }
        }
    }

    /** A header that shares no name with the first is likely a row, which would be lost. */
    private TableFile checked(TableFile file) {
        if (model != null
                && model.hasHeader()
                && file.hasHeader()
                && Arrays.stream(file.header().placesOf(model.header())).allMatch(place -> place < 0)) {
            throw new TableException(file.input() + " starts with (" + file.header() + "), which is not the header of "
                    + model.input() + " (" + model.header()
                    + "); if only the first file has one, give them as one, through cat");
        }
        return file;
    }

    public TableSpec table() {
        return table;
    }

    public List<Column> columns() {
        return columns;
    }

    /** Returns null if every file is empty. */
    public @Nullable TableFile model() {
        return model;
    }

    public Cells newCells() {
        return table.newCells(columns, seen, model);
    }

    /** Reads every row into {@code buffer}, on all of its threads. */
    public void collect(SortBuffer buffer, Supplier<RowEncoder> encoders) {
        buffer.collect(() -> new RowPiece(cutter.new Piece(), encoders.get()));
        seen.check();
    }

    /** Reads every row on this thread, which always has the turn. */
    public void forEach(Consumer<Row> action) {
        for (RowCutter.Piece piece = cutter.new Piece(); piece.take(() -> {}); ) {
            for (Row row = piece.read(() -> {}); row.next(); ) {
                action.accept(row);
            }
        }
        seen.check();
    }

    @Override
    public void close() {
        cutter.close();
    }
}
