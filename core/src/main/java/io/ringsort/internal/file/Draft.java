package io.ringsort.internal.file;

import io.ringsort.buffer.internal.files.TempStorage;
import io.ringsort.buffer.internal.support.Cleanup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** The new content of a file, until that is whole. It is kept as spills are: privately, and swept by a later run if this one is killed. */
public final class Draft implements AutoCloseable {
    private static final String IDENTITY = "unix:uid,gid,mode,nlink";

    private final Path file;
    private final TempStorage storage;
    private final Path path;

    /** Makes a private directory in {@code place}, whose name starts with {@code prefix}. */
    public Draft(Path file, Path place, String prefix) throws IOException {
        this.file = file;
        storage = new TempStorage(List.of(place), prefix);
        try {
            path = storage.newPath(0);
        } catch (IOException e) {
            Cleanup.after(e, storage::close);
            throw e;
        }
    }

    /** Returns where to create it, with the permissions of any new file: its directory keeps it private. */
    public Path path() {
        return path;
    }

    /** Returns whether it has the owner, group and mode of the file, and that has no other hard link. */
    public boolean canStandIn() throws IOException {
        return Files.readAttributes(path, IDENTITY).equals(Files.readAttributes(file, IDENTITY));
    }

    /** Puts it in the file's place, in one step. */
    public void rename() throws IOException {
        Files.move(path, file, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        storage.close();
    }
}
