package io.ringsort.table.internal.sort;

import io.ringsort.buffer.internal.spi.PieceReader;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.rows.Row;
import io.ringsort.table.internal.rows.RowCutter;

/** One thread's rows on their way into the engine. */
record RowPiece(RowCutter.Piece piece, RowEncoder encoder) implements PieceReader {
    @Override
    public boolean take(Sink out) {
        return piece.take(out::awaitTurn);
    }

    @Override
    public void read(Sink out) {
        try {
            for (Row row = piece.read(out::awaitTurn); row.next(); ) {
                encode(row, out);
            }
        } catch (TableException e) {
            out.awaitTurn(); // so that the first bad row is the one to be named, on any number of threads
            throw e;
        }
    }

    private void encode(Row row, Sink out) {
        ByteSink record = out.begin();
        if (encoder.writeKey(row, record)) {
            out.endKey();
            encoder.writeValue(row, record);
            out.commit();
        }
    }
}
