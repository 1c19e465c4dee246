package io.ringsort.mapreduce.internal;

import io.ringsort.buffer.internal.AlignedOutput;
import io.ringsort.mapreduce.Counter;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file that a task writes. It buffers, counts its bytes, and puts its name in its failures. The first failure sticks,
 * so a format that swallows one cannot commit a file with a hole in it.
 */
final class OutputFile extends OutputStream {
    static final int BUFFER_BYTES = 64 << 10;

    private final String path;
    private final OutputStream out;
    private final Counter bytesWritten;
    private @Nullable IOException failure;
    private boolean closed;

    /** Takes over {@code out}. {@code path} is where the user expects the file. */
    OutputFile(String path, OutputStream out, Counter bytesWritten) {
        this.path = path;
        this.out = new AlignedOutput(out, BUFFER_BYTES);
        this.bytesWritten = bytesWritten;
    }

    @Override
    public void write(int b) throws IOException {
        checkWritable();
        try {
            out.write(b);
        } catch (IOException e) {
            throw fail(e);
        }
        bytesWritten.add(1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        checkWritable();
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            throw fail(e);
        }
        bytesWritten.add(length);
    }

    @Override
    public void flush() throws IOException {
        checkWritable();
        try {
            out.flush();
        } catch (IOException e) {
            throw fail(e);
        }
    }

    private void checkWritable() throws IOException {
        if (closed) {
            throw new IOException("cannot write " + path + ": it is closed");
        }
        if (failure != null) {
            throw fail(failure);
        }
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            try {
                out.close();
            } catch (IOException e) {
                throw fail(e);
            }
        }
        if (failure != null) {
            throw fail(failure);
        }
    }

    /** Keeps the first cause, and returns a new exception for it each time: none may suppress itself. */
    private IOException fail(IOException cause) {
        if (failure == null) {
            failure = cause;
        }
        return new IOException("cannot write " + path + ": " + Failures.describe(failure), failure);
    }
}
