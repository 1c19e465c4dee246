package io.ringsort.buffer.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Deals spill files out to the temporary directories in turn, each in a private directory made on first use. */
public final class TempStorage implements Storage {
    /** A sort that never spills looks for dead runs' files only if it is this process's first in that directory. */
    private static final Set<Path> SWEPT = ConcurrentHashMap.newKeySet();

    private static final int MAX_REMEMBERED = 256;

    private final List<Path> parents;
    private final @Nullable TempDirectory[] directories;
    private long files;

    public TempStorage(List<Path> parents) {
        this.parents = parents;
        directories = new TempDirectory[parents.size()];
        for (Path parent : parents) {
            if (SWEPT.size() >= MAX_REMEMBERED || SWEPT.add(parent)) {
                TempDirectory.sweep(parent);
            }
        }
    }

    @Override
    public synchronized Path newPath(long expectedBytes) throws IOException {
        int turn = (int) (files % directories.length);
        TempDirectory directory = directories[turn];
        if (directory == null) {
            TempDirectory.sweep(parents.get(turn));
            directory = TempDirectory.create(parents.get(turn));
            directories[turn] = directory;
        }
        return directory.file(files++);
    }

    @Override
    public synchronized void close() throws IOException {
        Cleanup<IOException> cleanup = new Cleanup<>(IOException.class);
        for (TempDirectory directory : directories) {
            if (directory != null) {
                cleanup.attempt(directory::delete);
            }
        }
        cleanup.throwFirstFailure();
    }
}
