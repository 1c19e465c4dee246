package io.ringsort.buffer.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.internal.files.Storage;
import io.ringsort.buffer.internal.files.TempStorage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Real files in the default directory, with a hook in each operation that may fail it, or do something else then. */
public final class FaultyStorage implements Storage {
    public enum Operation {
        NEW_PATH,
        CREATE,
        WRITE,
        CLOSE_FILE,
        MAP,
        DELETE,
        CLOSE_STORAGE
    }

    @FunctionalInterface
    public interface Hook {
        /** @param number how many operations came before this one */
        void at(int number, Operation operation, Path file) throws IOException;
    }

    private static final Path PARENT = Path.of(System.getProperty("java.io.tmpdir"));

    private final Storage real = new TempStorage(List.of(PARENT));
    private final Hook hook;
    private final int longestWrite;
    private final AtomicInteger operations = new AtomicInteger();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final AtomicInteger unreleased = new AtomicInteger(1);

    public FaultyStorage(Hook hook) {
        this(hook, Integer.MAX_VALUE);
    }

    /** @param longestWrite how much one write takes at most */
    public FaultyStorage(Hook hook, int longestWrite) {
        this.hook = hook;
        this.longestWrite = longestWrite;
    }

    public int operations() {
        return operations.get();
    }

    /** Unlike a look at the process, this cannot be satisfied by the garbage collector. */
    public void assertReleased() {
        assertThat(unreleased)
                .as("open channels, mappings and the storage itself")
                .hasValue(0);
    }

    private void at(Operation operation, Path file) throws IOException {
        hook.at(operations.getAndIncrement(), operation, file);
    }

    @Override
    public Path newPath(long expectedBytes) throws IOException {
        at(Operation.NEW_PATH, PARENT);
        return real.newPath(expectedBytes);
    }

    @Override
    public WritableByteChannel create(Path file) throws IOException {
        at(Operation.CREATE, file);
        WritableByteChannel channel = real.create(file);
        unreleased.incrementAndGet();
        return new WritableByteChannel() {
            @Override
            public int write(ByteBuffer bytes) throws IOException {
                at(Operation.WRITE, file);
                int written = channel.write(bytes.slice().limit(Math.min(bytes.remaining(), longestWrite)));
                bytes.position(bytes.position() + written);
                return written;
            }

            @Override
            public boolean isOpen() {
                return channel.isOpen();
            }

            @Override
            public void close() throws IOException {
                unreleased.decrementAndGet();
                channel.close();
                at(Operation.CLOSE_FILE, file);
            }
        };
    }

    @Override
    public ByteBuffer map(Path file, long offset, int length) throws IOException {
        at(Operation.MAP, file);
        ByteBuffer window = real.map(file, offset, length);
        unreleased.incrementAndGet();
        return window;
    }

    @Override
    public void unmap(ByteBuffer window) {
        unreleased.decrementAndGet();
        real.unmap(window);
    }

    @Override
    public void delete(Path file) throws IOException {
        at(Operation.DELETE, file);
        real.delete(file);
    }

    @Override
    public void close() throws IOException {
        if (!closed.getAndSet(true)) {
            unreleased.decrementAndGet();
        }
        real.close();
        at(Operation.CLOSE_STORAGE, PARENT);
    }
}
