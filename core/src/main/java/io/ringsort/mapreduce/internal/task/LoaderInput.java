package io.ringsort.mapreduce.internal.task;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The stream that a user's cache loader reads. A loader may stop before the checksum, or take a failure for the end as a
 * {@code Scanner} does, so {@link #checkWhole} must follow it.
 */
final class LoaderInput extends FilterInputStream {
    private @Nullable IOException failure;

    @FunctionalInterface
    private interface Step {
        long take() throws IOException;
    }

    LoaderInput(InputStream contents) {
        super(contents);
    }

    /** Reads what is left, and throws the first failure of any read. */
    void checkWhole() throws IOException {
        attempt(() -> in.transferTo(OutputStream.nullOutputStream()));
    }

    @Override
    public int read() throws IOException {
        return (int) attempt(in::read);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        return (int) attempt(() -> in.read(bytes, offset, length));
    }

    @Override
    public long skip(long count) throws IOException {
        return attempt(() -> in.skip(count));
    }

    private long attempt(Step step) throws IOException {
        if (failure != null) {
            throw failure;
        }
        try {
            return step.take();
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }

    /** Leaves the stream to its owner. */
    @Override
    public void close() {}
}
