package io.ringsort.buffer.internal.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.ringsort.buffer.internal.support.Cleanup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Deals spill files out to the temporary directories in turn, each in a private directory made on first use. */
public final class TempStorage implements Storage {
    public static final String PREFIX = "ringsort-";
    private static final String SPILL = ".spill";

    /** A sort that never spills looks for dead runs' files only if it is this process's first in that directory. */
    private static final Set<Path> SWEPT = ConcurrentHashMap.newKeySet();

    private static final int MAX_REMEMBERED = 256;

    private final List<Path> parents;
    private final String prefix;
    private final @Nullable Path[] directories;
    private final Cleanup cleanup = new Cleanup();
    private long files;

    public TempStorage(List<Path> parents) {
        this(parents, PREFIX);
    }

    /** Names its directories with {@code prefix}, and sweeps only such. */
    public TempStorage(List<Path> parents, String prefix) {
        this.parents = parents;
        this.prefix = prefix;
        directories = new Path[parents.size()];
        for (Path parent : parents) {
            if (SWEPT.size() >= MAX_REMEMBERED || SWEPT.add(parent.resolve(prefix))) {
                sweep(parent);
            }
        }
    }

    private void sweep(Path parent) {
        DirectoryLock.sweep(parent, prefix, (directory, lockFile) -> remove(directory));
    }

    @Override
    public synchronized Path newPath(long expectedBytes) throws IOException {
        int turn = (int) (files % directories.length);
        Path directory = directories[turn];
        if (directory == null) {
            directory = newDirectory(parents.get(turn));
            directories[turn] = directory;
        }
        return directory.resolve(files++ + SPILL);
    }

    private Path newDirectory(Path parent) throws IOException {
        sweep(parent);
        String random = Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
        Path directory = parent.resolve(prefix + ProcessHandle.current().pid() + "-" + random);
        DirectoryLock lock = new DirectoryLock(directory);
        cleanup.add(() -> {
            try {
                remove(directory);
                lock.close();
            } catch (IOException e) {
                Cleanup.after(e, lock::abandon);
                throw new UncheckedIOException(e);
            }
        });
        lock.acquire();
        return Files.createDirectory(directory, OwnerOnly.directory(parent));
    }

    /** Follows no link and takes only spills, since anybody can put a name in a shared directory. */
    private static boolean remove(Path directory) throws IOException {
        if (!Files.isDirectory(directory, NOFOLLOW_LINKS)) {
            return true;
        }
        try {
            Files.delete(directory); // needs no descriptor, of which there may be none left
        } catch (DirectoryNotEmptyException e) {
            try (DirectoryStream<Path> children = Files.newDirectoryStream(directory)) {
                for (Path child : children) {
                    if (child.toString().endsWith(SPILL)) {
                        Files.deleteIfExists(child);
                    }
                }
            }
            Files.delete(directory);
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        try {
            cleanup.close();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }
}
