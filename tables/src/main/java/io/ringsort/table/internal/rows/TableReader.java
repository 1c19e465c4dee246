package io.ringsort.table.internal.rows;

import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.input.Decompression;
import io.ringsort.table.internal.input.OpenInput;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** Reads one table's rows on one thread. */
public final class TableReader implements AutoCloseable {
    private final RowCutter cutter;
    private final RowCutter.Piece piece;
    private Row row;
    private boolean ended;

    /** Opens the input, and reads its header. */
    public TableReader(
            Input input, Decompression decompression, Function<OpenInput, TableFile> top, LongConsumer bytesRead) {
        cutter = new RowCutter(List.of(input), decompression, top, bytesRead);
        piece = cutter.new Piece();
        try {
            piece.take(TableReader::awaitTurn); // even an empty input is a piece
            row = piece.read(TableReader::awaitTurn);
        } catch (RuntimeException e) {
            try (cutter) {
                throw e;
            }
        }
    }

    /** One thread always has the turn. */
    private static void awaitTurn() {}

    /** Moves {@link #row} on. */
    public boolean next() {
        while (!ended && !row.next()) {
            ended = !piece.take(TableReader::awaitTurn);
            if (!ended) {
                row = piece.read(TableReader::awaitTurn);
            }
        }
        return !ended;
    }

    public Row row() {
        return row;
    }

    @Override
    public void close() {
        cutter.close();
    }
}
