package io.ringsort.table.internal.input;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.internal.spi.PieceReader;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.table.internal.files.Input;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the inputs, one after another, into pieces of whole lines. A piece of a regular file is only marked out, so that
 * threads read theirs side by side. Anything else, and the end of a file, which may have moved, is read as it is cut.
 *
 * <p>One thread at a time cuts. Any other may close.
 */
public final class InputCutter implements AutoCloseable {
    /** Usually reaches the end of the line that a piece would otherwise stop in. */
    private static final int FIRST_PROBE_BYTES = 256;

    /** What is done with each input before it is cut. */
    @FunctionalInterface
    public interface Start {
        /** Passes over whatever is above the lines, and returns the byte that ends them. */
        byte skipHead(OpenInput input);
    }

    private final Iterator<Input> inputs;
    private final Decompression decompression;
    private final Start start;
    private final ByteSink probe = new ByteSink();

    /** The start of the next piece, which the last one read past its own end. */
    private final ByteSink carried = new ByteSink();

    private @Nullable OpenInput current;
    private byte terminator;

    /** The part of the current input that is still to be marked out. */
    private long position;

    private long size;
    private long sizeAtStart;
    private boolean marked;

    // Guarded by this.
    private final List<OpenInput> opened = new ArrayList<>();
    private @Nullable Thread cutting;
    private boolean closed;

    public InputCutter(List<Input> inputs, Decompression decompression, Start start) {
        this.inputs = inputs.iterator();
        this.decompression = decompression;
        this.start = start;
    }

    /**
     * Gives {@code piece} the next lines, or returns false if there are none.
     *
     * @param awaitTurn returns once the earlier pieces have been read
     */
    public boolean cut(LineChunk piece, Runnable awaitTurn) {
        setCutting(Thread.currentThread());
        try {
            OpenInput input = current != null ? current : openNext();
            if (input == null) {
                return false;
            }
            piece.clear();
            if (!mark(input, piece) && !readLines(input, piece.bytes(), awaitTurn)) {
                if (marked) {
                    awaitTurn.run();
                }
                input.checkSize(sizeAtStart);
                piece.endInput();
                finish(input);
            }
            return true;
        } finally {
            setCutting(null);
        }
    }

    /** Leaves the current input unread, and starts the next, or returns false if there is none. */
    public boolean skipToNextInput() {
        if (current != null) {
            finish(current);
        }
        return openNext() != null;
    }

    private synchronized void setCutting(@Nullable Thread thread) {
        if (closed && thread != null) {
            throw new CancelledException("the input has been closed", null);
        }
        cutting = thread;
    }

    private @Nullable OpenInput openNext() {
        if (!inputs.hasNext()) {
            return null;
        }
        OpenInput input = decompression.open(inputs.next());
        synchronized (this) {
            opened.add(input);
        }
        current = input;
        terminator = start.skipHead(input);
        marked = false;
        size = input.sizeIfRegular();
        sizeAtStart = size;
        position = size > 0 ? input.position() : 0;
        return input;
    }

    private void finish(OpenInput input) {
        synchronized (this) {
            opened.remove(input);
        }
        current = null;
        input.close();
    }

    /** Returns false once the rest of the input should be read instead. */
    private boolean mark(OpenInput input, LineChunk piece) {
        long end = size - position > 2L * PieceReader.PIECE_BYTES
                ? endOfLine(input, position + PieceReader.PIECE_BYTES)
                : -1;
        if (end >= 0) {
            piece.mark(input, position, (int) (end - position));
            position = end;
            marked = true;
            return true;
        }
        if (marked && size > 0) {
            input.moveTo(position);
        }
        size = 0;
        return false;
    }

    /** Returns the position after the first terminator from {@code from} on, or -1 if the file has none. */
    private long endOfLine(OpenInput input, long from) {
        long at = from;
        for (int bytes = FIRST_PROBE_BYTES; ; bytes = Math.min(4 * bytes, PieceReader.PIECE_BYTES)) {
            input.checkLineLength(at - from);
            int count = input.readAt(at, probe.reserve(bytes), 0, bytes);
            if (count < 0) {
                return -1;
            }
            int found = Bytes.indexOf(probe.array(), 0, count, terminator);
            if (found >= 0) {
                return at + found + 1;
            }
            at += count;
        }
    }

    /** Reads up to a line's end, and returns false if that is the input's. */
    private boolean readLines(OpenInput input, ByteSink lines, Runnable awaitTurn) {
        lines.write(carried.array(), 0, carried.length());
        carried.setLength(0);
        for (int scanned = lines.length(); ; scanned = lines.length()) {
            if (!input.append(lines, PieceReader.PIECE_BYTES)) {
                return false;
            }
            for (int end = lines.length(); end > scanned; end--) {
                if (lines.array()[end - 1] == terminator) {
                    carried.write(lines.array(), end, lines.length() - end);
                    lines.setLength(end);
                    return true;
                }
            }
            input.checkLineLength(lines.length());
            awaitTurn.run();
        }
    }

    /** After a failure, another thread may be waiting for a pipe that never speaks again. */
    @Override
    public synchronized void close() {
        closed = true;
        if (cutting != null) {
            cutting.interrupt();
        }
        opened.forEach(OpenInput::close);
    }
}
