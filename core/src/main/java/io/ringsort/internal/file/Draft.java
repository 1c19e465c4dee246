package io.ringsort.internal.file;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.spill.AlignedOutput;
import io.ringsort.buffer.internal.spill.DirectoryLock;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** A record file that is being written beside its place, and takes that place only when it is whole and on the disk. */
public final class Draft implements AutoCloseable {
    private static final String PREFIX = ".ringsort-draft-";

    private final Path target;
    private final Path draft;
    private final DirectoryLock lock;

    /** Refuses a place that cannot be written, before any record is read. */
    public Draft(Path file) {
        try {
            target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
            if (Files.exists(target) && !(Files.isRegularFile(target) && Files.isWritable(target))) {
                throw new IOException("it is not a regular file that may be written");
            }
            Path directory = Objects.requireNonNull(target.getParent());
            DirectoryLock.sweep(directory, PREFIX, (dead, lockFile) -> {
                Files.deleteIfExists(dead);
                return true;
            });
            draft = directory.resolve(
                    PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()));
            lock = new DirectoryLock(draft);
        } catch (IOException e) {
            throw FileFailure.of("write", file, e);
        }
    }

    /** Writes the file, and asks {@code records} for its blocks only once the draft exists. */
    public void write(Contents contents, boolean compress, Supplier<BlockSource> records) {
        try {
            lock.acquire();
            try (FileChannel channel =
                            FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
                    OutputStream out = new AlignedOutput(channel, AlignedOutput.BEST_SIZE)) {
                if (Files.exists(target) && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                }
                SectionWriter writer = new SectionWriter(out, contents, compress);
                BlockSource blocks = records.get();
                for (Block block = new Block(); blocks.fill(block); ) {
                    writer.write(block);
                }
                writer.finish();
                channel.force(true);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw FileFailure.of("write", target, e);
        }
    }

    @Override
    public void close() {
        try (lock) {
            Files.deleteIfExists(draft);
        } catch (IOException e) {
            throw FileFailure.of("delete the draft of", target, e);
        }
    }
}
