package io.ringsort.bench.stage;

import io.ringsort.bench.data.WrongOutputException;
import io.ringsort.bench.measure.SingleShot;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.agrona.IoUtil;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Brings a file into the heap a block at a time and checksums it, as a merge does: by mapping, or by a channel. */
@SuppressWarnings("NullAway.Init") // JMH calls the set-up
public class ReadBench extends SingleShot {
    private static final int BLOCK_BYTES = 16 << 10;
    private static final int WINDOW_BYTES = 1 << 20;

    @Param("true")
    public boolean mapped;

    @Param("400")
    public int megabytes;

    private final byte[] block = new byte[BLOCK_BYTES];
    private final CRC32C written = new CRC32C();
    private Path file;

    @Setup
    public void write() throws IOException {
        file = Files.createTempFile(Path.of(scratch), "read", "");
        SplittableRandom random = new SplittableRandom(seed);
        byte[] megabyte = new byte[1_000_000];
        try (OutputStream out = new CheckedOutputStream(Files.newOutputStream(file), written)) {
            for (int i = 0; i < megabytes; i++) {
                random.nextBytes(megabyte);
                out.write(megabyte);
            }
        }
    }

    @Benchmark
    public void read() throws IOException {
        CRC32C read = new CRC32C();
        try (FileChannel channel = FileChannel.open(file)) {
            if (mapped) {
                readMapped(channel, read);
            } else {
                for (int length; (length = channel.read(ByteBuffer.wrap(block))) >= 0; ) {
                    read.update(block, 0, length);
                }
            }
        }
        if (read.getValue() != written.getValue()) {
            throw new WrongOutputException("the bytes read are not those written");
        }
    }

    private void readMapped(FileChannel channel, CRC32C checksum) throws IOException {
        long size = channel.size();
        for (long position = 0; position < size; position += WINDOW_BYTES) {
            MappedByteBuffer window =
                    channel.map(FileChannel.MapMode.READ_ONLY, position, Math.min(WINDOW_BYTES, size - position));
            while (window.hasRemaining()) {
                int length = Math.min(BLOCK_BYTES, window.remaining());
                window.get(block, 0, length);
                checksum.update(block, 0, length);
            }
            IoUtil.unmap(window);
        }
    }

    @TearDown
    public void delete() throws IOException {
        Files.delete(file);
    }
}
