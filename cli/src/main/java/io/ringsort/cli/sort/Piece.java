package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.collect.PieceReader;
import io.ringsort.buffer.internal.collect.Pieces;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One thread's whole lines of an input, and their way into the engine. Only an input's last may lack its terminator. */
final class Piece implements PieceReader {
    private final InputCutter cutter;
    private final LineOrder order;
    private final byte terminator;
    private final LongConsumer bytesRead;
    private final ByteSink bytes = new ByteSink();

    /** Where the lines are, if they have only been marked out. */
    private @Nullable OpenInput file;

    private long position;
    private int length;

    Piece(InputCutter cutter, LineOrder order, byte terminator, LongConsumer bytesRead) {
        this.cutter = cutter;
        this.order = order;
        this.terminator = terminator;
        this.bytesRead = bytesRead;
    }

    ByteSink bytes() {
        return bytes;
    }

    void clear() {
        bytes.clear(2 * Pieces.BYTES);
        file = null;
    }

    void mark(OpenInput input, long start, int count) {
        file = input;
        position = start;
        length = count;
    }

    @Override
    public boolean take(Sink out) {
        return cutter.cut(this, out::awaitTurn);
    }

    @Override
    public void read(Sink out) {
        if (file != null) {
            if (length > 2 * Pieces.BYTES) {
                out.awaitTurn();
            }
            file.readFully(position, bytes.reserve(length), length);
            bytes.setLength(length);
        }
        bytesRead.accept(bytes.length());
        for (int start = 0; start < bytes.length(); ) {
            start = encodeSome(bytes.array(), start, bytes.length(), out);
        }
        clear();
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
