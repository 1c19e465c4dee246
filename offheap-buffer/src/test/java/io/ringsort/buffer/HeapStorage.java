package io.ringsort.buffer;

import io.ringsort.buffer.internal.files.Storage;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Spill files on the heap, for tests that need thousands of sorts and no disk. It takes no merge passes. */
final class HeapStorage implements Storage {
    private static final int HEADERS = 8 << 10;

    private final Map<Path, ByteBuffer> files = new ConcurrentHashMap<>();
    private final AtomicInteger names = new AtomicInteger();

    @Override
    public Path newPath(long expectedBytes) {
        Path file = Path.of(Integer.toString(names.getAndIncrement()));
        files.put(file, ByteBuffer.allocate((int) expectedBytes + HEADERS));
        return file;
    }

    @Override
    public WritableByteChannel create(Path file) {
        ByteBuffer content = files.get(file);
        return new WritableByteChannel() {
            @Override
            public int write(ByteBuffer bytes) {
                int length = bytes.remaining();
                content.put(bytes);
                return length;
            }

            @Override
            public boolean isOpen() {
                return true;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public ByteBuffer map(Path file, long offset, int length) {
        return files.get(file).slice((int) offset, length);
    }

    @Override
    public void delete(Path file) {
        files.remove(file);
    }

    boolean isEmpty() {
        return files.isEmpty();
    }
}
