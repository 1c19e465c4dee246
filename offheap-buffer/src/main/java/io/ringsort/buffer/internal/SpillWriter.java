package io.ringsort.buffer.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes one spill file, which it creates when the first block comes. It uses a channel, since writing to a mapping on a
 * full disk kills the JVM.
 */
final class SpillWriter implements BlockSink, AutoCloseable {
    private static final int MIN_BUFFER_BYTES = 4 << 10;
    private static final int MAX_BUFFER_BYTES = 256 << 10;

    private final RunStore store;
    private final Meter meter;
    private final long expectedBytes;
    private final BlockCodec codec;
    private final BlockCodec.Output output = this::append;
    private final ByteBuffer buffer;
    private @Nullable SpillFile file;
    private @Nullable WritableByteChannel channel;

    private SpillWriter(RunStore store, long expectedBytes) {
        this.store = store;
        this.expectedBytes = expectedBytes;
        meter = store.meter();
        codec = store.newCodec();
        buffer = ByteBuffer.allocateDirect((int) Math.min(MIN_BUFFER_BYTES + expectedBytes, MAX_BUFFER_BYTES));
        meter.nativeBytes.add(buffer.capacity());
    }

    /** Returns the file that {@code content} writes, or null if it writes nothing. */
    static @Nullable SpillFile write(RunStore store, long expectedBytes, Consumer<SpillWriter> content) {
        try (SpillWriter writer = new SpillWriter(store, expectedBytes)) {
            content.accept(writer);
            writer.drain();
            return writer.file;
        }
    }

    @Override
    public void accept(Block block) {
        write(block.partition(), block.records(), block.array(), 0, block.length());
    }

    void write(int partition, int records, byte[] bytes, int offset, int length) {
        if (file == null) {
            file = store.newFile(expectedBytes);
        }
        long before = file.length();
        try {
            codec.write(file, partition, records, bytes, offset, length, output);
        } finally {
            meter.diskBytes.add(file.length() - before);
        }
        meter.spilledBytes.add(file.length() - before);
        meter.spilledRecords.add(records);
    }

    private void append(byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, buffer.remaining());
            buffer.put(bytes, offset + done, count);
            done += count;
            if (!buffer.hasRemaining()) {
                drain();
            }
        }
    }

    private void drain() {
        if (file == null) {
            return;
        }
        try {
            if (channel == null) {
                channel = store.storage().create(file.path());
            }
            for (buffer.flip(); buffer.hasRemaining(); ) {
                channel.write(buffer);
            }
            buffer.clear();
        } catch (IOException e) {
            throw store.failure("write", file.path(), e, true);
        }
    }

    @Override
    public void close() {
        NativeMemory.release(buffer);
        meter.nativeBytes.add(-buffer.capacity());
        if (file != null && channel != null) {
            try {
                channel.close();
            } catch (IOException e) {
                throw store.failure("write", file.path(), e, true);
            }
        }
    }
}
