package io.ringsort.mapreduce.internal;

import io.ringsort.mapreduce.FileStore;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;

/**
 * Marks a staging directory on the local disk as alive, by a file beside it that stays locked while this process lives.
 * One that another process can lock therefore marks what a killed job left, which the next job there deletes.
 *
 * <pre>
 * .ringsort-job-ID/
 * .ringsort-job-ID.PID-START.lock
 * </pre>
 */
final class StagingLock implements Closeable {
    /** The start time tells apart containers' equal pids. */
    private static final String OWN_SUFFIX = "." + ProcessHandle.current().pid() + "-"
            + ProcessHandle.current()
                    .info()
                    .startInstant()
                    .map(Instant::toEpochMilli)
                    .orElse(0L) + ".lock";

    private final Path file;
    private final FileChannel channel;

    private StagingLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Locks a staging directory that is about to be created, and deletes the dead ones beside it. */
    static StagingLock acquire(String staging) throws IOException {
        Path file = Path.of(staging + OWN_SUFFIX);
        FileStore.local().createDirectories(StorePaths.parent(staging));
        while (true) {
            StagingLock lock = new StagingLock(
                    file, FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
            try {
                lock.channel.lock();
                if (!Files.exists(file)) { // another job took it for dead before it was locked
                    lock.close();
                    continue;
                }
                lock.sweep(Path.of(StorePaths.parent(staging)));
            } catch (IOException | DirectoryIteratorException e) {
                // Output can go to a file system without locks, or to a directory that cannot be listed.
                System.getLogger("io.ringsort").log(System.Logger.Level.DEBUG, "cannot sweep beside " + staging, e);
            }
            return lock;
        }
    }

    private void sweep(Path parent) throws IOException {
        try (DirectoryStream<Path> siblings = Files.newDirectoryStream(parent)) {
            for (Path sibling : siblings) {
                try {
                    deleteIfDead(sibling);
                } catch (IOException | OverlappingFileLockException e) {
                    System.getLogger("io.ringsort").log(System.Logger.Level.DEBUG, "cannot sweep " + sibling, e);
                }
            }
        }
    }

    /** This process's own locks must not even be opened: closing any descriptor of a file drops the lock on it. */
    private void deleteIfDead(Path other) throws IOException {
        String name = other.getFileName().toString();
        if (!name.startsWith(OutputCommitter.STAGING_PREFIX)
                || name.endsWith(OWN_SUFFIX)
                || !name.matches("\\.[a-z-]+-\\p{XDigit}+\\.\\d+-\\d+\\.lock")
                || !Files.isRegularFile(other, LinkOption.NOFOLLOW_LINKS)
                || !Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(file))) {
            return;
        }
        try (FileChannel lock = FileChannel.open(other, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
            if (lock.tryLock() != null) {
                FileStore.local()
                        .delete(other.resolveSibling(name.substring(0, name.indexOf('.', 1)))
                                .toString());
                Files.delete(other);
            }
        }
    }

    /** The job has ended either way, so a failure here is only logged. */
    @Override
    public void close() {
        try (channel) {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            System.getLogger("io.ringsort").log(System.Logger.Level.WARNING, "cannot delete " + file, e);
        }
    }
}
