package io.ringsort.table.internal.input;

import io.ringsort.codec.internal.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.LongConsumer;

/** A cursor over one input's lines, without their terminators. Every other byte is data, CR and a BOM included. */
public final class InputLines implements AutoCloseable {
    /** Small enough to stay in the cache between the read and the scan. */
    private static final int READ_BYTES = 64 << 10;

    private final OpenInput input;
    private final byte terminator;
    private final LongConsumer bytesRead;

    private byte[] buffer = new byte[READ_BYTES + Bytes.SLACK];
    private int start;
    private int end;

    /** The bytes from {@code unread} to {@code filled} belong to later lines. */
    private int unread;

    private int filled;
    private boolean exhausted;

    /** Takes over {@code input}. */
    public InputLines(OpenInput input, byte terminator, LongConsumer bytesRead) {
        this.input = input;
        this.terminator = terminator;
        this.bytesRead = bytesRead;
    }

    /** Moves to the next line, overwriting the current one. */
    public boolean next() {
        int found = Bytes.indexOf(buffer, unread, filled, terminator);
        if (found < 0) {
            return nextAcrossReads();
        }
        start = unread;
        end = found;
        unread = found + 1;
        return true;
    }

    private boolean nextAcrossReads() {
        filled -= unread;
        System.arraycopy(buffer, unread, buffer, 0, filled);
        start = 0;
        for (int scanned = filled; read(); scanned = filled) {
            end = Bytes.indexOf(buffer, scanned, filled, terminator);
            if (end >= 0) {
                unread = end + 1;
                return true;
            }
        }
        end = filled;
        unread = filled;
        return filled > 0;
    }

    private boolean read() {
        if (exhausted) {
            return false;
        }
        if (filled == buffer.length - Bytes.SLACK) {
            input.checkLineLength(filled);
            buffer = Arrays.copyOf(buffer, 2 * filled + Bytes.SLACK);
        }
        int count = input.read(buffer, filled, Math.min(READ_BYTES, buffer.length - Bytes.SLACK - filled));
        exhausted = count < 0;
        if (!exhausted) {
            filled += count;
            bytesRead.accept(count);
        }
        return !exhausted;
    }

    /** Returns an array that has {@link Bytes#SLACK}. */
    public byte[] array() {
        return buffer;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Returns the line for a message. */
    public String text() {
        return new String(buffer, start, end - start, StandardCharsets.UTF_8);
    }

    @Override
    public void close() {
        input.close();
    }
}
