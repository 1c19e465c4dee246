package io.ringsort.table.internal.files;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.ringsort.buffer.internal.files.Storage;
import io.ringsort.buffer.internal.files.TempStorage;
import io.ringsort.table.TableException;
import java.io.EOFException;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/**
 * Gives a file new content, whole or not at all. The content is first written to a draft, which is kept as spills are:
 * privately, and swept by the next run if this one is killed. The draft is then renamed over the file if it can stand in
 * for it in every respect, and is otherwise copied into it.
 */
final class Replacement implements AutoCloseable {
    private static final String IDENTITY = "unix:uid,gid,mode,nlink";

    private final Path file;
    private final Path directory;
    private final Destination.Guard guard;
    private final Storage storage;
    private final Path draft;

    Replacement(Path file, Path directory, Destination.Guard guard) throws IOException {
        this.guard = guard;
        this.file = file;
        this.directory = directory;
        storage = new TempStorage(List.of(directory));
        draft = storage.newPath(0);
    }

    /** Creates the draft with the permissions of any new file; its directory keeps it private. */
    FileChannel draft() throws IOException {
        try {
            return FileChannel.open(draft, CREATE_NEW, WRITE);
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** Returns whether the file has content to lose, so that the draft must be on the disk before {@link #commit}. */
    boolean replacesData() throws IOException {
        return Files.exists(file) && Files.size(file) > 0;
    }

    void commit() throws IOException {
        guard.run(() -> {
            if (!Files.exists(file)) {
                Files.move(draft, file, ATOMIC_MOVE);
            } else if (!renameOver()) {
                overwrite();
            }
        });
    }

    /**
     * Fails for a descriptor, a file with other links or an owner that we cannot give, a mount point, or a read-only
     * directory.
     */
    private boolean renameOver() {
        try {
            if (FilePaths.isKernels(file)
                    || !copyAttributes()
                    || !Files.readAttributes(draft, IDENTITY).equals(Files.readAttributes(file, IDENTITY))) {
                return false;
            }
            Files.move(draft, file, ATOMIC_MOVE);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** Java cannot reach access lists or security labels. */
    private boolean copyAttributes() throws IOException {
        if (!FilePaths.isDecodable(file) || !FilePaths.isDecodable(draft)) {
            return false;
        }
        String preserve = "--preserve=mode,ownership,xattr";
        Process copy = new ProcessBuilder("cp", "--attributes-only", preserve, "--", file.toString(), draft.toString())
                .redirectError(Redirect.DISCARD)
                .start();
        return copy.onExit().join().exitValue() == 0;
    }

    /** Until this has ended, the new content is kept under a name that no sweep deletes: it may be the only copy. */
    private void overwrite() throws IOException {
        Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-------"));
        Path whole = directory.resolve(FilePaths.parent(draft).getFileName() + ".whole");
        Files.move(draft, whole, ATOMIC_MOVE);
        boolean damaged = false;
        try (FileChannel source = FileChannel.open(whole);
                FileChannel target = FileChannel.open(file, WRITE)) {
            boolean replacesData = target.size() > 0;
            if (replacesData) {
                syncDirectory();
            }
            long overlap = Math.min(source.size(), target.size());
            extend(source, target);
            damaged = true;
            copy(source, target, 0, overlap);
            target.truncate(source.size());
            if (replacesData) {
                target.force(true);
            }
        } catch (IOException e) {
            if (damaged) {
                throw new TableException("cannot finish writing " + file + ", whose new content is in " + whole, e);
            }
            Files.delete(whole);
            throw e;
        }
        Files.delete(whole);
    }

    private void syncDirectory() {
        try (FileChannel entries = FileChannel.open(directory)) {
            entries.force(true);
        } catch (IOException ignored) {
            // Some file systems cannot, nor can we in a directory that we may not read. That is no reason to give up.
        }
    }

    /** Writes the part that needs new space first, so that a full disk is met while the old content is intact. */
    private static void extend(FileChannel source, FileChannel target) throws IOException {
        long oldSize = target.size();
        try {
            copy(source, target, oldSize, source.size());
        } catch (IOException e) {
            target.truncate(oldSize);
            throw e;
        }
    }

    private static void copy(FileChannel source, FileChannel target, long from, long to) throws IOException {
        target.position(from);
        for (long at = from; at < to; at = target.position()) {
            if (source.transferTo(at, to - at, target) == 0) {
                throw new EOFException("the new content has been cut short");
            }
        }
    }

    @Override
    public void close() throws IOException {
        storage.close();
    }
}
