package io.ringsort.mapreduce.internal;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.mapreduce.Counter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file that a task writes. It buffers without BufferedOutputStream's lock, counts its bytes, and puts its name in its
 * failures. The first failure sticks, so a format that swallows one cannot commit a file with a hole in it.
 */
final class OutputFile extends OutputStream {
    static final int BUFFER_BYTES = 64 << 10;

    /** A channel stages each write in native memory of the same size, and keeps that. */
    private static final int MAX_WRITE_BYTES = 4 * BUFFER_BYTES;

    private final String path;
    private final OutputStream out;
    private final Counter bytesWritten;
    private final ByteSink buffer = new ByteSink();
    private @Nullable IOException failure;
    private boolean closed;

    /** Takes over {@code out}. {@code path} is where the user expects the file. */
    OutputFile(String path, OutputStream out, Counter bytesWritten) {
        this.path = path;
        this.out = out;
        this.bytesWritten = bytesWritten;
    }

    @Override
    public void write(int b) throws IOException {
        if (closed || buffer.length() >= BUFFER_BYTES) {
            flush();
        }
        buffer.write(b);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (closed || length > BUFFER_BYTES - buffer.length()) {
            flush();
        }
        if (length < BUFFER_BYTES) {
            buffer.write(bytes, offset, length);
        } else {
            pass(bytes, offset, length);
        }
    }

    @Override
    public void flush() throws IOException {
        if (closed) {
            throw new IOException("cannot write " + path + ": it is closed");
        }
        pass(buffer.array(), 0, buffer.length());
        buffer.setLength(0);
    }

    private void pass(byte[] bytes, int offset, int length) throws IOException {
        try {
            for (int done = 0; done < length && failure == null; ) {
                int count = Math.min(length - done, MAX_WRITE_BYTES);
                out.write(bytes, offset + done, count);
                bytesWritten.add(count);
                done += count;
            }
        } catch (IOException e) {
            fail(e);
        }
        rethrow();
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            try (out) {
                flush();
            } catch (IOException e) {
                fail(e);
            } finally {
                closed = true;
                buffer.clear(0);
            }
        }
        rethrow();
    }

    private void fail(IOException cause) {
        if (failure == null) {
            failure = new IOException("cannot write " + path + ": " + Failures.describe(cause), cause);
        }
    }

    private void rethrow() throws IOException {
        if (failure != null) {
            throw new IOException(failure.getMessage(), failure.getCause()); // a new one: none may suppress itself
        }
    }
}
