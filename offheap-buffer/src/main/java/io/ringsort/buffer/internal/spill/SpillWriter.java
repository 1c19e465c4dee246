package io.ringsort.buffer.internal.spill;

import io.ringsort.buffer.internal.files.AlignedOutput;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.codec.internal.ByteSink;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes one spill file, which it creates when the first block comes. It uses a channel, since writing to a mapping on a
 * full disk kills the JVM.
 */
public final class SpillWriter implements BlockSink, AutoCloseable {
    private final RunStore store;
    private final Meter meter;
    private final long expectedBytes;
    private final long runBytes;
    private final BlockCodec codec;
    private final ByteSink fences = new ByteSink(0);
    private final RecordView first = new RecordView();
    private long bytesSinceFence;
    private @Nullable SpillFile file;
    private @Nullable WritableByteChannel channel;
    private @Nullable AlignedOutput out;

    private SpillWriter(RunStore store, long expectedBytes, long runBytes) {
        this.store = store;
        this.expectedBytes = expectedBytes;
        this.runBytes = runBytes;
        meter = store.meter();
        codec = store.newCodec();
    }

    /**
     * Returns the file that {@code content} writes, or null if it writes nothing.
     *
     * @param runBytes about the size of the run that the file is a part of
     */
    public static @Nullable SpillFile write(
            RunStore store, long expectedBytes, long runBytes, Consumer<SpillWriter> content) {
        try (SpillWriter writer = new SpillWriter(store, expectedBytes, runBytes)) {
            content.accept(writer);
            writer.finish();
            return writer.file;
        }
    }

    @Override
    public void accept(Block block) {
        write(block.partition(), block.records(), block.array(), 0, block.length());
    }

    public void write(int partition, int records, byte[] bytes, int offset, int length) {
        if (file == null) {
            file = store.newFile(expectedBytes, runBytes);
        }
        first.wrap(bytes, offset);
        if (bytesSinceFence >= Fences.DISTANCE && first.keyLength() <= Fences.MAX_KEY_BYTES) {
            Fences.append(fences, bytes, first.keyOffset(), first.keyLength());
            Fences.place(fences, partition, DiskRun.positionOf(file.length()), bytesSinceFence);
            bytesSinceFence = 0;
        }
        bytesSinceFence += length;
        store(file, partition, records, bytes, offset, length);
        meter.spilledRecords.add(records);
        if (fences.length() >= Fences.PAGE_BYTES) {
            storeFences(file);
        }
    }

    private void storeFences(SpillFile target) {
        store(target, target.lastPartition(), 0, fences.array(), 0, fences.length());
        fences.setLength(0);
    }

    private void store(SpillFile target, int partition, int records, byte[] bytes, int offset, int length) {
        long before = target.length();
        long start = System.nanoTime();
        try {
            if (out == null) {
                channel = store.storage().create(target.path());
                out = new AlignedOutput(channel, AlignedOutput.BEST_SIZE);
                meter.nativeBytes.add(bufferBytes());
            }
            codec.write(target, partition, records, bytes, offset, length, out);
        } catch (IOException e) {
            throw store.failure("write", target.path(), e, true);
        } finally {
            meter.diskBytes.add(target.length() - before);
        }
        meter.spilledBytes.add(target.length() - before);
        meter.forAdvice.fileNanos.add(System.nanoTime() - start);
    }

    private long bufferBytes() {
        return Math.min(expectedBytes, AlignedOutput.BEST_SIZE);
    }

    private void finish() {
        if (file == null || out == null) {
            return;
        }
        if (fences.length() > 0) {
            storeFences(file);
        }
        try {
            out.flush();
        } catch (IOException e) {
            throw store.failure("write", file.path(), e, true);
        }
    }

    @Override
    public void close() {
        if (out != null) {
            out.discard();
            meter.nativeBytes.add(-bufferBytes());
        }
        if (file != null && channel != null) {
            try {
                channel.close();
            } catch (IOException e) {
                throw store.failure("write", file.path(), e, true);
            }
        }
    }
}
