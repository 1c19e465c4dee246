package io.ringsort.table.internal.rows;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.internal.spi.PieceReader;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.input.Decompression;
import io.ringsort.table.internal.input.InputCutter;
import io.ringsort.table.internal.input.LineChunk;
import io.ringsort.table.internal.input.OpenInput;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts tables into pieces of whole rows, which threads index side by side.
 *
 * <p>Only reading from the start tells whether a line end is inside quotes. So a piece is cut at any line end, and indexed
 * on the guess that a row starts there. Then it waits for the {@link Seam} of the piece before it. If that has left a row
 * unfinished, which is rare, it takes those bytes over. The piece in which that row ends is indexed again behind them.
 */
public final class RowCutter implements AutoCloseable {
    /** Without a limit, one stray quote would make the rest of a file one cell. */
    public static final int MAX_QUOTED_BYTES = 16 << 20;

    /** Enough to count the rows of a piece. */
    private static final int ROW_BITS = 24;

    /**
     * What a piece leaves for the next.
     *
     * @param unfinished the start of a row that it could not finish
     * @param line the number of the line where that or the next row starts
     * @param offset how far that is from the first row, in bytes
     * @param footer the place and first cell of the last row so far, if that looks like a footer
     */
    private record Seam(
            @Nullable UnfinishedRow unfinished,
            long line,
            long offset,
            @Nullable String footer) {}

    /** What a piece leaves if it fails. */
    private static final Seam BROKEN = new Seam(null, -1, 0, null);

    private final InputCutter cutter;
    private final LongConsumer bytesRead;

    // Belong to the thread that is taking a piece.
    private @Nullable TableFile table;
    private int tablesOpened;
    private long piecesTaken;
    private CompletableFuture<Seam> lastSeam = new CompletableFuture<>();

    /** Has {@code tops} read each input as far as its first row. */
    public RowCutter(
            List<Input> inputs,
            Decompression decompression,
            Function<OpenInput, TableFile> tops,
            LongConsumer bytesRead) {
        this.bytesRead = bytesRead;
        cutter = new InputCutter(inputs, decompression, input -> start(tops.apply(input)));
    }

    private byte start(TableFile opened) {
        table = opened;
        tablesOpened++;
        lastSeam = CompletableFuture.completedFuture(new Seam(null, opened.firstLine(), 0, null));
        return opened.dialect().lineEnd().terminator();
    }

    /** Opens the first input that is not empty, before any piece is taken, and returns null if there is none. */
    public @Nullable TableFile openFirst() {
        while (cutter.skipToNextInput()) {
            if (!Objects.requireNonNull(table).isEmpty()) {
                return table;
            }
        }
        return null;
    }

    @Override
    public void close() {
        cutter.close();
    }

    /** One thread's share. Each piece that is taken must be read, since the next one waits for that. */
    public final class Piece {
        private final LineChunk chunk = new LineChunk();
        private CompletableFuture<Seam> before = new CompletableFuture<>();
        private CompletableFuture<Seam> after = new CompletableFuture<>();
        private int tableNumber;
        private long number;
        private @Nullable RowIndex index;
        private @Nullable Row row;

        /**
         * Takes the next piece, or returns false if there is none. Calls never overlap.
         *
         * @param awaitTurn returns once the earlier pieces are done, and throws if one has failed
         */
        public boolean take(Runnable awaitTurn) {
            if (!cutter.cut(chunk, awaitTurn)) {
                return false;
            }
            if (tableNumber != tablesOpened) {
                TableFile current = Objects.requireNonNull(table);
                tableNumber = tablesOpened;
                index = new RowIndex(current.dialect());
                row = new Row(current, index);
            }
            number = piecesTaken++;
            before = lastSeam;
            after = new CompletableFuture<>();
            lastSeam = after;
            return true;
        }

        /** Returns a cursor before the first of the rows that end in this piece. */
        public Row read(Runnable awaitTurn) {
            RowIndex rows = Objects.requireNonNull(index);
            Row cursor = Objects.requireNonNull(row);
            try {
                ByteSink bytes = chunk.load(awaitTurn);
                bytesRead.accept(bytes.length());
                scan(rows, bytes);
                Seam seam = before.join();
                if (seam.line() == BROKEN.line()) {
                    awaitTurn.run();
                    throw new CancelledException("an earlier piece has failed", null);
                }
                UnfinishedRow unfinished = seam.unfinished();
                if (unfinished == null || takeOver(unfinished, rows, bytes, awaitTurn)) {
                    unfinished = rows.end() < bytes.length() ? new UnfinishedRow() : null;
                }
                if (rows.fault() == null) { // or the cursor fails, once it has passed the rows before that
                    after.complete(seamAfter(seam, unfinished, rows, cursor));
                }
                cursor.rewind(0, seam.line());
                cursor.locate(number << ROW_BITS, seam.offset());
                return cursor;
            } finally {
                after.complete(BROKEN);
            }
        }

        private void scan(RowIndex rows, ByteSink bytes) {
            while (chunk.endsInput() && bytes.length() > 0 && bytes.array()[bytes.length() - 1] == Row.END_OF_FILE) {
                bytes.setLength(bytes.length() - 1);
            }
            rows.scan(bytes.array(), 0, bytes.length(), chunk.endsInput(), false);
        }

        /** Indexes the piece again behind {@code unfinished}, or returns false if that row goes on through all of it. */
        private boolean takeOver(UnfinishedRow unfinished, RowIndex rows, ByteSink bytes, Runnable awaitTurn) {
            if (!chunk.endsInput() && unfinished.isQuoted() && rows.continuesThrough(bytes.array(), bytes.length())) {
                return false;
            }
            if (unfinished.length() > PieceReader.PIECE_BYTES) {
                awaitTurn.run(); // so that only one huge row at a time is on the heap
            }
            unfinished.moveToFrontOf(bytes);
            scan(rows, bytes);
            return true;
        }

        private Seam seamAfter(Seam seam, @Nullable UnfinishedRow unfinished, RowIndex rows, Row cursor) {
            TableFile read = cursor.table();
            long line = seam.line() + rows.lines();
            if (unfinished != null) {
                unfinished.addRestOf(rows);
                if (unfinished.length() > MAX_QUOTED_BYTES) {
                    throw new TableException(read.input() + ":" + line + ": a quote is not closed within "
                            + (MAX_QUOTED_BYTES >> 20) + " MiB, the limit for a row of several lines"
                            + RowIndex.QUOTES_HINT);
                }
            }
            String footer = seam.footer();
            cursor.rewind(0, seam.line());
            if (read.footer() == null && read.width() > 1 && cursor.moveToLast()) {
                boolean suspect = Footer.resembles(cursor) && cursor.line() > read.firstLine();
                footer = suspect ? cursor.place() + ": '" + cursor.value(0) + "'" : null;
            }
            if (footer != null && chunk.endsInput()) {
                throw new TableException(footer + " may start a footer, or a row like the others:"
                        + " give --footer 1 for the first, or --footer 0 for the second");
            }
            return new Seam(unfinished, line, seam.offset() + rows.end(), footer);
        }
    }
}
