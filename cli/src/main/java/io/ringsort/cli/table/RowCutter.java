package io.ringsort.cli.table;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.internal.collect.Pieces;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.files.Input;
import io.ringsort.cli.input.Decompression;
import io.ringsort.cli.input.InputCutter;
import io.ringsort.cli.input.OpenInput;
import io.ringsort.cli.input.Stretch;
import io.ringsort.codec.internal.ByteSink;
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
    static final int MAX_QUOTED_BYTES = 16 << 20;

    /** The start of a row that a piece could not finish, and the number of the line where that or the next row starts. */
    private record Seam(@Nullable UnfinishedRow unfinished, long line) {}

    /** What a piece leaves if it fails. */
    private static final Seam BROKEN = new Seam(null, -1);

    private final InputCutter cutter;
    private final LongConsumer bytesRead;

    // Belong to the thread that is taking a piece.
    private @Nullable Table table;
    private int tablesOpened;
    private CompletableFuture<Seam> lastSeam = new CompletableFuture<>();

    /** Has {@code tops} read each input as far as its first row. */
    public RowCutter(
            List<Input> inputs, Decompression decompression, Function<OpenInput, Table> tops, LongConsumer bytesRead) {
        this.bytesRead = bytesRead;
        cutter = new InputCutter(inputs, decompression, input -> start(tops.apply(input)));
    }

    private byte start(Table opened) {
        table = opened;
        tablesOpened++;
        lastSeam = CompletableFuture.completedFuture(new Seam(null, opened.firstLine()));
        return opened.dialect().terminator();
    }

    @Override
    public void close() {
        cutter.close();
    }

    /** One thread's share. Each piece that is taken must be read, since the next one waits for that. */
    public final class Piece {
        private final Stretch stretch = new Stretch();
        private CompletableFuture<Seam> before = new CompletableFuture<>();
        private CompletableFuture<Seam> after = new CompletableFuture<>();
        private int tableNumber;
        private @Nullable RowIndex index;
        private @Nullable Row row;

        /**
         * Takes the next piece, or returns false if there is none. Calls never overlap.
         *
         * @param awaitTurn returns once the earlier pieces are done, and throws if one has failed
         */
        public boolean take(Runnable awaitTurn) {
            if (!cutter.cut(stretch, awaitTurn)) {
                return false;
            }
            if (tableNumber != tablesOpened) {
                Table current = Objects.requireNonNull(table);
                tableNumber = tablesOpened;
                index = new RowIndex(current.dialect());
                row = new Row(current, index);
            }
            before = lastSeam;
            after = new CompletableFuture<>();
            lastSeam = after;
            return true;
        }

        /** Returns a cursor before the first of the rows that end in this piece. */
        public Row read(Runnable awaitTurn) {
            RowIndex rows = Objects.requireNonNull(index);
            try {
                ByteSink bytes = stretch.load(awaitTurn);
                bytesRead.accept(bytes.length());
                scan(rows, bytes);
                Seam seam = before.join();
                if (seam.line() == BROKEN.line()) {
                    awaitTurn.run();
                    throw new CancelledException("an earlier piece has failed", null);
                }
                UnfinishedRow unfinished = seam.unfinished();
                if (unfinished != null) {
                    if (!stretch.endsInput() && rows.continuesThrough(bytes.array(), bytes.length())) {
                        after.complete(carry(unfinished, bytes, 0, seam.line()));
                        return cursorAt(seam.line());
                    }
                    if (unfinished.length() > Pieces.BYTES) {
                        awaitTurn.run(); // so that only one huge row at a time is on the heap
                    }
                    unfinished.moveToFrontOf(bytes);
                    scan(rows, bytes);
                }
                if (rows.fault() == null) { // or the cursor fails, once it has passed the rows before that
                    long line = seam.line() + rows.lines();
                    after.complete(
                            rows.end() == bytes.length()
                                    ? new Seam(null, line)
                                    : carry(new UnfinishedRow(), bytes, rows.end(), line));
                }
                return cursorAt(seam.line());
            } finally {
                after.complete(BROKEN);
            }
        }

        private void scan(RowIndex rows, ByteSink bytes) {
            rows.scan(bytes.array(), 0, bytes.length(), stretch.endsInput(), false);
        }

        private Row cursorAt(long line) {
            Objects.requireNonNull(row).rewind(0, line);
            return row;
        }

        private Seam carry(UnfinishedRow unfinished, ByteSink bytes, int from, long line) {
            unfinished.add(bytes.array(), from, bytes.length());
            if (unfinished.length() > MAX_QUOTED_BYTES) {
                throw new CommandException(Objects.requireNonNull(row).table().input() + ":" + line
                        + ": a quote is not closed within " + (MAX_QUOTED_BYTES >> 20)
                        + " MiB, the limit for a row of several lines" + Row.QUOTES_HINT);
            }
            return new Seam(unfinished, line);
        }
    }
}
