package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.spi.PieceReader;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.table.internal.input.InputCutter;
import io.ringsort.table.internal.input.LineChunk;
import java.util.function.LongConsumer;

/** One thread's lines on their way into the engine. */
final class Piece implements PieceReader {
    private final InputCutter cutter;
    private final LineOrder order;
    private final byte terminator;
    private final LongConsumer bytesRead;
    private final LineChunk chunk = new LineChunk();

    Piece(InputCutter cutter, LineOrder order, byte terminator, LongConsumer bytesRead) {
        this.cutter = cutter;
        this.order = order;
        this.terminator = terminator;
        this.bytesRead = bytesRead;
    }

    @Override
    public boolean take(Sink out) {
        return cutter.cut(chunk, out::awaitTurn);
    }

    @Override
    public void read(Sink out) {
        ByteSink bytes = chunk.load(out::awaitTurn);
        bytesRead.accept(bytes.length());
        for (int start = 0; start < bytes.length(); ) {
            start = encodeSome(bytes.array(), start, bytes.length(), out);
        }
        chunk.clear();
    }

    /** A few lines a call, so that the JIT compiles this early and once, and not a long loop in the middle of its run. */
    private int encodeSome(byte[] lines, int from, int to, Sink out) {
        int start = from;
        for (int count = 0; count < 64 && start < to; count++) {
            int found = Bytes.indexOf(lines, start, to, terminator);
            int end = found < 0 ? to : found;
            ByteSink record = out.begin();
            order.writeKey(lines, start, end, record);
            out.endKey();
            order.writeValue(lines, start, end, record);
            out.commit();
            start = end + 1;
        }
        return start;
    }
}
