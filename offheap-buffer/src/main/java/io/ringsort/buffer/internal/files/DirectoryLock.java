package io.ringsort.buffer.internal.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Marks a directory as in use, by a file beside it that stays locked while this process lives. One that another process
 * can lock therefore marks what a killed run left.
 *
 * <pre>
 * DIRECTORY.PID-START.REALM.lock
 * </pre>
 *
 * That holds only if both processes' locks are kept in one place, which a network or FUSE file system does not promise.
 * So the name tells the <i>realm</i> of the lock, and a sweep judges only those of its own. Where locks are refused, a
 * directory has no lock file, and is never swept.
 */
public final class DirectoryLock implements Closeable {
    private static final String SUFFIX = ".lock";

    /** File systems that one kernel at a time mounts. Their realm outlasts a restart of the machine or the container. */
    private static final Set<String> LOCAL_TYPES =
            Set.of("ext2", "ext3", "ext4", "xfs", "btrfs", "zfs", "f2fs", "tmpfs", "overlay", "apfs", "hfs", "NTFS");

    /** Deletes a dead run's directory, or returns false to leave it. */
    @FunctionalInterface
    public interface Remover {
        boolean remove(Path directory, Path lockFile) throws IOException;
    }

    /** Loaded only when there is a file to name or to judge. The start time tells apart containers' equal pids. */
    private static final class ThisProcess {
        static final String NAME = ProcessHandle.current().pid() + "-"
                + ProcessHandle.current()
                        .info()
                        .startInstant()
                        .orElse(Instant.EPOCH)
                        .toEpochMilli();
        static final Pattern LOCK_FILE = Pattern.compile("(.+)\\.(\\d+-\\d+)\\.([\\w-]+)\\.lock");
    }

    private final Path directory;
    private @Nullable Path file;
    private @Nullable FileChannel channel;

    /** Touches nothing yet, so that the caller can see to its closing first. */
    public DirectoryLock(Path directory) {
        this.directory = directory.toAbsolutePath();
    }

    /** Takes the lock, before the directory is created. Its parent must exist. */
    public void acquire() throws IOException {
        Path parent = Objects.requireNonNull(directory.getParent());
        Optional<String> realm = realmOf(parent);
        while (realm.isPresent()) {
            Path name = parent.resolve(directory.getFileName() + "." + ThisProcess.NAME + "." + realm.get() + SUFFIX);
            file = name;
            channel = FileChannel.open(name, Set.of(CREATE_NEW, WRITE), OwnerOnly.file(parent));
            try {
                if (channel.tryLock() != null && Files.exists(name)) {
                    return;
                }
            } catch (IOException e) {
                log("cannot lock " + name, e);
                realm = Optional.empty();
            }
            close(); // another process took it for dead before it was locked, or there are no locks
        }
    }

    /** Returns the lock file, if there is one. */
    public Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    private static Optional<String> realmOf(Path parent) {
        try {
            if (LOCAL_TYPES.contains(Files.getFileStore(parent).type())) {
                return Optional.of("local");
            }
            String boot = Files.readString(Path.of("/proc/sys/kernel/random/boot_id"));
            return Optional.of(boot.strip() + "-" + Files.getAttribute(parent, "unix:dev"));
        } catch (IOException | UnsupportedOperationException e) {
            log("cannot tell whose locks hold in " + parent, e);
            return Optional.empty();
        }
    }

    /** Removes what killed runs left in {@code parent} under {@code prefix}. What cannot be removed fails nothing. */
    public static void sweep(Path parent, String prefix, Remover remover) {
        try (DirectoryStream<Path> siblings = Files.newDirectoryStream(parent)) {
            for (Path sibling : siblings) {
                String name = sibling.getFileName().toString();
                if (name.startsWith(prefix) && name.endsWith(SUFFIX)) {
                    removeIfDead(parent, name, remover);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            log("cannot sweep " + parent, e);
        }
    }

    /** Our own must not even be opened: closing any descriptor of a file drops the process's lock on it. */
    private static void removeIfDead(Path parent, String name, Remover remover) {
        Path lockFile = parent.resolve(name);
        Matcher parts = ThisProcess.LOCK_FILE.matcher(name);
        if (!parts.matches()
                || parts.group(2).equals(ThisProcess.NAME)
                || !Files.isRegularFile(lockFile, NOFOLLOW_LINKS)
                || !realmOf(parent).equals(Optional.of(parts.group(3)))) {
            return;
        }
        try (FileChannel lock = FileChannel.open(lockFile, WRITE, NOFOLLOW_LINKS)) {
            if (lock.tryLock() != null && remover.remove(parent.resolve(parts.group(1)), lockFile)) {
                Files.deleteIfExists(lockFile);
            }
        } catch (IOException | OverlappingFileLockException e) {
            log("cannot sweep " + lockFile, e);
        }
    }

    private static void log(String message, Exception cause) {
        System.getLogger("io.ringsort").log(System.Logger.Level.DEBUG, message, cause);
    }

    /** Gives up the lock, but leaves its file, so that another run removes what this one could not. */
    public void abandon() throws IOException {
        if (channel != null) {
            channel.close();
        }
    }

    /** Call it after the directory has gone, so that a run killed half-way through deleting that is still swept. */
    @Override
    public void close() throws IOException {
        abandon();
        if (file != null) {
            Files.deleteIfExists(file);
            file = null;
        }
    }
}
