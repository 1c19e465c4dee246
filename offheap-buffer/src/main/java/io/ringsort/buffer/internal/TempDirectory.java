package io.ringsort.buffer.internal;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A private directory for one engine's spills, and a lock file beside it that is locked for as long as the process
 * lives. A lock file that another process can lock therefore marks a directory that was left by a killed run.
 *
 * <pre>
 * ringsort-PID-START-RANDOM.lock
 * ringsort-PID-START-RANDOM/0.spill ...
 * </pre>
 */
final class TempDirectory {
    private static final String PREFIX = "ringsort-";
    private static final String LOCK = ".lock";
    private static final String SPILL = ".spill";

    /** Loaded only when there is a file to name or to judge. The start time tells apart containers' equal pids. */
    private static final class ThisProcess {
        static final String NAME_PREFIX = PREFIX + ProcessHandle.current().pid() + "-"
                + ProcessHandle.current()
                        .info()
                        .startInstant()
                        .orElse(Instant.EPOCH)
                        .toEpochMilli() + "-";
    }

    private final Path lockFile;
    private final Path directory;
    private final FileChannel lock;

    private TempDirectory(Path lockFile, FileChannel lock) {
        this.lockFile = lockFile;
        this.lock = lock;
        String name = lockFile.getFileName().toString();
        directory = lockFile.resolveSibling(name.substring(0, name.length() - LOCK.length()));
    }

    static FileAttribute<?>[] permissions(Path path, String posix) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix))}
                : new FileAttribute<?>[0];
    }

    static TempDirectory create(Path parent) throws IOException {
        while (true) {
            String random = Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
            Path lockFile = parent.resolve(ThisProcess.NAME_PREFIX + random + LOCK);
            FileChannel lock = FileChannel.open(lockFile, Set.of(CREATE_NEW, WRITE), permissions(parent, "rw-------"));
            TempDirectory created = new TempDirectory(lockFile, lock);
            try {
                lock.lock();
                if (Files.exists(lockFile)) { // or another process swept it away before it was locked
                    Files.createDirectory(created.directory, permissions(parent, "rwx------"));
                    return created;
                }
                lock.close();
            } catch (IOException | RuntimeException e) {
                try (lock) {
                    Files.deleteIfExists(lockFile);
                } catch (IOException second) {
                    e.addSuppressed(second);
                }
                throw e;
            }
        }
    }

    /** Deletes what killed runs left in {@code parent}. What cannot be deleted is no reason to fail this run. */
    static void sweep(Path parent) {
        try (DirectoryStream<Path> lockFiles = Files.newDirectoryStream(parent, TempDirectory::isOthersLockFile)) {
            for (Path lockFile : lockFiles) {
                try (FileChannel lock = FileChannel.open(lockFile, WRITE, NOFOLLOW_LINKS)) {
                    if (lock.tryLock() != null) {
                        new TempDirectory(lockFile, lock).delete();
                    }
                } catch (IOException | OverlappingFileLockException e) {
                    System.getLogger("io.ringsort").log(Level.DEBUG, "cannot sweep " + lockFile, e);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            System.getLogger("io.ringsort").log(Level.DEBUG, "cannot sweep " + parent, e);
        }
    }

    /** Our own must not even be opened: closing any descriptor of a file drops the process's lock on it. */
    private static boolean isOthersLockFile(Path file) {
        String name = file.getFileName().toString();
        return name.startsWith(PREFIX)
                && name.endsWith(LOCK)
                && name.matches(PREFIX + "\\d+-\\d+-\\w+\\.lock")
                && !name.startsWith(ThisProcess.NAME_PREFIX)
                && Files.isRegularFile(file, NOFOLLOW_LINKS);
    }

    Path file(long number) {
        return directory.resolve(number + SPILL);
    }

    /** The lock file goes last, so that a run killed half-way through this is still swept. */
    void delete() throws IOException {
        try (lock) {
            if (Files.isDirectory(directory, NOFOLLOW_LINKS)) {
                try (DirectoryStream<Path> files = Files.newDirectoryStream(
                        directory, file -> file.toString().endsWith(SPILL))) {
                    for (Path file : files) {
                        Files.deleteIfExists(file);
                    }
                }
                Files.delete(directory);
            }
            Files.deleteIfExists(lockFile);
        }
    }
}
