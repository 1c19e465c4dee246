package io.ringsort.table.internal.input;

import io.ringsort.buffer.internal.spi.PieceReader;
import io.ringsort.codec.internal.ByteSink;
import org.jspecify.annotations.Nullable;

/** One thread's whole lines of an input, as an {@link InputCutter} gave them. Only an input's last may lack its terminator. */
public final class LineChunk {
    private final ByteSink bytes = new ByteSink();

    /** Where the lines are, if they have only been marked out. */
    private @Nullable OpenInput file;

    private long position;
    private int length;
    private boolean last;

    ByteSink bytes() {
        return bytes;
    }

    void mark(OpenInput input, long start, int count) {
        file = input;
        position = start;
        length = count;
    }

    void endInput() {
        last = true;
    }

    public boolean endsInput() {
        return last;
    }

    /**
     * Returns the lines, while other threads load theirs.
     *
     * @param awaitTurn is run before a huge line is read, so that only one at a time takes that much heap
     */
    public ByteSink load(Runnable awaitTurn) {
        if (file != null) {
            if (length > 2 * PieceReader.PIECE_BYTES) {
                awaitTurn.run();
            }
            file.readFully(position, bytes.reserve(length), length);
            bytes.setLength(length);
        }
        return bytes;
    }

    /** Forgets the lines, and lets go of what a huge one took. */
    public void clear() {
        bytes.clear(2 * PieceReader.PIECE_BYTES);
        file = null;
        last = false;
    }
}
