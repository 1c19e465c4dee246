package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;

/**
 * Buffers a new file's bytes, without a lock, so that each write ends at a multiple of the buffer's size. Linux can then
 * cache the file in large pages, which halves the cost of writing. The buffer grows as it is needed.
 */
public final class AlignedOutput extends OutputStream {
    private final OutputStream out;
    private final int size;
    private final ByteSink buffer = new ByteSink();

    /** Bytes until the next multiple of the size. A flush leaves it alone. */
    private int room;

    /** Takes over {@code out}. */
    public AlignedOutput(OutputStream out, int size) {
        this.out = out;
        this.size = size;
        room = size;
    }

    @Override
    public void write(int b) throws IOException {
        buffer.write(b);
        took(1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, room);
            buffer.write(bytes, offset + done, count);
            done += count;
            took(count);
        }
    }

    private void took(int count) throws IOException {
        room -= count;
        if (room == 0) {
            room = size;
            drain();
        }
    }

    private void drain() throws IOException {
        int length = buffer.length();
        buffer.setLength(0); // first, so that closing after a failure does not write these bytes again
        if (length > 0) {
            out.write(buffer.array(), 0, length);
        }
    }

    @Override
    public void flush() throws IOException {
        drain();
        out.flush();
    }

    @Override
    public void close() throws IOException {
        try (out) {
            drain();
        } finally {
            buffer.clear(0);
        }
    }
}
