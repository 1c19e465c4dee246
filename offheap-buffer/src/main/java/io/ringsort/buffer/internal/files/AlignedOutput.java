package io.ringsort.buffer.internal.files;

import io.ringsort.buffer.internal.memory.OffHeap;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Buffers a new file's bytes, without a lock, so that each write ends at a multiple of the buffer's size. Linux can then
 * cache the file in large pages, which halves the cost of writing. The buffer grows as it is needed.
 */
public final class AlignedOutput extends OutputStream {
    /** The largest page that is worth having, and small enough to stay in a core's cache. */
    public static final int BEST_SIZE = 256 << 10;

    private static final int FIRST_CAPACITY = 4 << 10;
    private static final ByteBuffer NONE = ByteBuffer.allocate(0);

    /** Where the bytes go: a stream from a buffer on the heap, or a channel from a direct one. */
    private final @Nullable OutputStream stream;

    private final @Nullable WritableByteChannel channel;
    private final int size;
    private ByteBuffer buffer = NONE;

    /** Bytes until the next multiple of the size. A flush leaves it alone. */
    private int room;

    /** Takes over {@code out}. */
    public AlignedOutput(OutputStream out, int size) {
        this(out, null, size);
    }

    /** Takes over {@code out}, which is given native memory, and so makes no copy of its own. */
    public AlignedOutput(WritableByteChannel out, int size) {
        this(null, out, size);
    }

    private AlignedOutput(@Nullable OutputStream stream, @Nullable WritableByteChannel channel, int size) {
        this.stream = stream;
        this.channel = channel;
        this.size = size;
        room = size;
    }

    @Override
    public void write(int b) throws IOException {
        reserve(1).put((byte) b);
        took(1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, room);
            reserve(count).put(bytes, offset + done, count);
            done += count;
            took(count);
        }
    }

    private ByteBuffer reserve(int count) {
        if (count > buffer.remaining()) {
            int capacity = (int) Math.min(size, Math.max(FIRST_CAPACITY, 16L * (buffer.position() + count)));
            ByteBuffer smaller = buffer;
            buffer = channel == null ? ByteBuffer.allocate(capacity) : OffHeap.CURRENT.allocateBuffer(capacity);
            buffer.put(0, smaller, 0, smaller.position()).position(smaller.position());
            release(smaller);
        }
        return buffer;
    }

    private void took(int count) throws IOException {
        room -= count;
        if (room == 0) {
            room = size;
            drain();
        }
    }

    private void drain() throws IOException {
        if (buffer.position() == 0) {
            return;
        }
        try {
            if (stream != null) {
                stream.write(buffer.array(), 0, buffer.position());
            } else {
                for (buffer.flip(); buffer.hasRemaining(); ) {
                    Objects.requireNonNull(channel).write(buffer);
                }
            }
        } finally {
            buffer.clear(); // so that closing after a failure does not write these bytes again
        }
    }

    @Override
    public void flush() throws IOException {
        drain();
        if (stream != null) {
            stream.flush();
        }
    }

    /** Drops the bytes that have not been written, and frees the buffer. It leaves the stream or channel open. */
    public void discard() {
        ByteBuffer last = buffer;
        buffer = NONE;
        release(last);
    }

    private static void release(ByteBuffer unused) {
        if (unused.isDirect()) {
            OffHeap.CURRENT.release(unused);
        }
    }

    @Override
    public void close() throws IOException {
        try (stream;
                channel) {
            drain();
        } finally {
            discard();
        }
    }
}
