package io.ringsort.mapreduce.internal.output;

import io.ringsort.buffer.internal.files.AlignedOutput;
import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file that a task writes. It buffers, counts its bytes, and puts its name in its failures. The first failure sticks,
 * so a format that swallows one cannot commit a file with a hole in it.
 */
final class OutputFile extends OutputStream {
    static final int BUFFER_BYTES = 64 << 10;

    /** A sync of less would cost more than it saves the one at the job's commit. */
    private static final int SYNC_BYTES = 4 << 20;

    private final String path;
    private OutputStream out;
    private final Counter bytesWritten;
    private final Runnable startSync;
    private long length;
    private long nextSync = SYNC_BYTES;
    private @Nullable Throwable failure;
    private boolean closed;

    /**
     * Takes over {@code out}.
     *
     * @param path where the user expects the file
     * @param isFirst whether it is the task's first, which gets a larger buffer than its many others can
     * @param startSync runs each time that a few megabytes have been written
     */
    OutputFile(String path, OutputStream out, boolean isFirst, Counter bytesWritten, Runnable startSync) {
        this.startSync = startSync;
        this.path = path;
        this.out = new AlignedOutput(out, isFirst ? AlignedOutput.BEST_SIZE : BUFFER_BYTES);
        this.bytesWritten = bytesWritten;
    }

    @Override
    public void write(int b) throws IOException {
        checkWritable();
        try {
            out.write(b);
        } catch (Throwable e) {
            throw fail(e);
        }
        countWritten(1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        Objects.checkFromIndexSize(offset, count, bytes.length);
        checkWritable();
        try {
            out.write(bytes, offset, count);
        } catch (Throwable e) {
            throw fail(e);
        }
        countWritten(count);
    }

    private void countWritten(int bytes) {
        length += bytes;
        bytesWritten.add(bytes);
        if (length >= nextSync) {
            nextSync = length + SYNC_BYTES;
            startSync.run();
        }
    }

    long length() {
        return length;
    }

    @Override
    public void flush() throws IOException {
        checkWritable();
        try {
            out.flush();
        } catch (Throwable e) {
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
            } catch (Throwable e) {
                throw fail(e);
            } finally {
                out = OutputStream.nullOutputStream(); // the task keeps this object, and may have very many
            }
        }
        if (failure != null) {
            throw fail(failure);
        }
    }

    /** Keeps the first cause, and throws it if it is unchecked. Later failures are new objects: none may suppress itself. */
    private IOException fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
            if (cause instanceof Error error) {
                throw error;
            }
            if (cause instanceof RuntimeException unchecked) {
                throw unchecked;
            }
        }
        return new IOException("cannot write " + path + ": " + FailureWording.describe(failure), failure);
    }
}
