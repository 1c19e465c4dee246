package io.ringsort.table.internal.files;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.ringsort.buffer.internal.files.TempStorage;
import io.ringsort.internal.file.Draft;
import io.ringsort.table.TableException;
import java.io.EOFException;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Gives a file new content, whole or not at all. Its {@link Draft} is renamed over the file if it can stand in
 * for it in every respect, and is otherwise copied into it.
 */
final class Replacement implements AutoCloseable {

    private final Path file;
    private final Path directory;
    private final Destination.Guard guard;
    private final Draft draft;

    Replacement(Path file, Path directory, Destination.Guard guard) throws IOException {
        this.guard = guard;
        this.file = file;
        this.directory = directory;
        draft = new Draft(file, directory, TempStorage.PREFIX);
    }

    FileChannel draft() throws IOException {
        try {
            return FileChannel.open(draft.path(), CREATE_NEW, WRITE);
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
                draft.rename();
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
            if (FilePaths.isKernels(file) || !copyAttributes() || !draft.canStandIn()) {
                return false;
            }
            draft.rename();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** Java cannot reach access lists or security labels. */
    private boolean copyAttributes() throws IOException {
        if (!FilePaths.isDecodable(file) || !FilePaths.isDecodable(draft.path())) {
            return false;
        }
        String preserve = "--preserve=mode,ownership,xattr";
        Process copy = new ProcessBuilder(
                        "cp",
                        "--attributes-only",
                        preserve,
                        "--",
                        file.toString(),
                        draft.path().toString())
                .redirectError(Redirect.DISCARD)
                .start();
        return copy.onExit().join().exitValue() == 0;
    }

    /** Until this has ended, the new content is kept under a name that no sweep deletes: it may be the only copy. */
    private void overwrite() throws IOException {
        Files.setPosixFilePermissions(draft.path(), PosixFilePermissions.fromString("rw-------"));
        Path whole = directory.resolve(FilePaths.parent(draft.path()).getFileName() + ".whole");
        Files.move(draft.path(), whole, ATOMIC_MOVE);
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
        draft.close();
    }
}
