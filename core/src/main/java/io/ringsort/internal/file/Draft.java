package io.ringsort.internal.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import io.ringsort.buffer.internal.files.AlignedOutput;
import io.ringsort.buffer.internal.files.DirectoryLock;
import io.ringsort.buffer.internal.files.OwnerOnly;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/**
 * A record file that is being written in a private directory beside its place, and takes that place only when it is whole and on the
 * disk. If it replaces a file, it has that one's owner, group, mode and access list.
 */
public final class Draft implements AutoCloseable {
    private static final String PREFIX = ".ringsort-draft-";
    private static final String NAME = "draft";
    private static final String IDENTITY = "unix:uid,gid,mode";

    private final Path target;
    private final Path parent;
    private final Path directory;
    private final DirectoryLock lock;

    /** Refuses a place that cannot be written, before any record is read. */
    public Draft(Path file) {
        try {
            target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
            if (Files.exists(target) && !(Files.isRegularFile(target) && Files.isWritable(target))) {
                throw new IOException("it is not a regular file that may be written");
            }
            parent = Objects.requireNonNull(target.getParent());
            DirectoryLock.sweep(parent, PREFIX, (dead, lockFile) -> remove(dead));
            directory = parent.resolve(
                    PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()));
            lock = new DirectoryLock(directory);
        } catch (IOException e) {
            throw FileFailure.of("write", file, e);
        }
    }

    /** Writes the file, and asks {@code records} for its blocks only once the draft exists. */
    public void write(Contents<?, ?> contents, boolean compress, Supplier<BlockSource> records) {
        try {
            lock.acquire();
            Path draft = Files.createDirectory(directory, OwnerOnly.directory(parent))
                    .resolve(NAME);
            if (Files.exists(target)
                    && target.getFileSystem().supportedFileAttributeViews().contains("unix")) {
                takeIdentity(draft);
            }
            try (FileChannel channel = FileChannel.open(draft, CREATE, TRUNCATE_EXISTING, WRITE);
                    OutputStream out = new AlignedOutput(channel, AlignedOutput.BEST_SIZE)) {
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

    /** Copying a whole file is Java's only way to carry over an access list or a security label. */
    private void takeIdentity(Path draft) throws IOException {
        String remedy = "; delete it first, or save under another name";
        if ((int) Files.getAttribute(target, "unix:nlink") > 1) {
            throw new IOException("it has other hard links, which would keep the old records" + remedy);
        }
        Files.copy(target, draft, StandardCopyOption.COPY_ATTRIBUTES);
        if (!Files.readAttributes(draft, IDENTITY).equals(Files.readAttributes(target, IDENTITY))) {
            throw new IOException("this user cannot give a new file its owner, group and mode" + remedy);
        }
    }

    /** Follows no link, since anybody can put a name in a shared directory. */
    private static boolean remove(Path directory) throws IOException {
        if (Files.isDirectory(directory, NOFOLLOW_LINKS)) {
            Files.deleteIfExists(directory.resolve(NAME));
        }
        Files.deleteIfExists(directory);
        return true;
    }

    @Override
    public void close() {
        try {
            try {
                remove(directory);
            } finally {
                lock.abandon();
            }
            lock.close();
        } catch (IOException e) {
            throw FileFailure.of("delete the draft of", target, e);
        }
    }
}
