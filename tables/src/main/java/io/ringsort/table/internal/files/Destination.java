package io.ringsort.table.internal.files;

import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import io.ringsort.mapreduce.Compression;
import io.ringsort.table.TableException;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/** A place for a result. It is checked before the work begins, and not touched until it is opened. */
public final class Destination {
    private enum Way {

        /** Written to as the result comes: a stream, a device, a pipe, or a descriptor of a file with nothing to lose. */
        STREAM,
        /** A descriptor of a file with content, which gets the result only when that is whole. */
        HELD_FILE,
        /** A regular file, or none yet. */
        FILE
    }

    /** A step with files. */
    @FunctionalInterface
    public interface Step {
        void run() throws IOException;
    }

    /** Runs the step that puts a file in its place, and keeps the process from ending meanwhile. */
    @FunctionalInterface
    public interface Guard {
        void run(Step step) throws IOException;
    }

    @FunctionalInterface
    private interface Opening {
        Output open(Path spareDirectory, @Nullable Compression compression) throws IOException;
    }

    private final String name;
    private final @Nullable Path file;
    private final Way way;
    private final Opening opening;
    private final @Nullable Compression compression;

    private Destination(String name, @Nullable Path file, Way way, Opening opening, @Nullable Compression compression) {
        this.name = name;
        this.file = file;
        this.way = way;
        this.opening = opening;
        this.compression = compression;
    }

    /** Returns a stream, which may be found in the file system as {@code file}. */
    public static Destination ofStream(String name, @Nullable Path file, Opener<WritableByteChannel> stream) {
        return new Destination(
                name, file, Way.STREAM, (spare, format) -> new Output(name, stream.open(), null, format), null);
    }

    /** Returns a file that {@code stream} creates, and whose owner sees to it that it appears whole. */
    public static Destination ofNewFile(String name, Opener<WritableByteChannel> stream) {
        return new Destination(name, null, Way.FILE, ofStream(name, null, stream).opening, null);
    }

    /** Refuses a file that cannot be written. */
    public static Destination ofFile(String name, Path path, Guard guard) {
        try {
            Path file = FilePaths.resolve(path);
            BasicFileAttributes existing = attributesIfPresent(file);
            if (name.endsWith("/") || (existing != null && existing.isDirectory())) {
                throw new IOException("Is a directory");
            }
            Path changed = existing != null ? file : FilePaths.parent(file);
            file.getFileSystem().provider().checkAccess(changed, AccessMode.WRITE);
            Way way = existing == null ? Way.FILE : wayTo(file, existing);
            if (way == Way.STREAM) {
                return ofStream(name, file, () -> FilePaths.openInterruptibly(file, WRITE, TRUNCATE_EXISTING));
            }
            Opening draft = (spare, format) -> {
                Path beside = FilePaths.parent(file);
                Replacement replacement =
                        new Replacement(file, way == Way.FILE && Files.isWritable(beside) ? beside : spare, guard);
                return new Output(name, replacement.draft(), replacement, format);
            };
            return new Destination(name, file, way, draft, null);
        } catch (IOException e) {
            throw new TableException("cannot write " + name, e);
        }
    }

    private static @Nullable BasicFileAttributes attributesIfPresent(Path file) throws IOException {
        try {
            return Files.readAttributes(file, BasicFileAttributes.class);
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    private static Way wayTo(Path file, BasicFileAttributes existing) {
        if (!existing.isRegularFile()) {
            return Way.STREAM;
        }
        if (FilePaths.isKernels(file)) {
            return existing.size() > 0 ? Way.HELD_FILE : Way.STREAM;
        }
        return Way.FILE;
    }

    public Destination compressed(Compression format) {
        return new Destination(name, file, way, opening, format);
    }

    /** Returns whether what is written goes to a file, and so cannot reach the screen. */
    public boolean isFile() {
        return way == Way.FILE || (file != null && Files.isRegularFile(file));
    }

    /** Returns whether this is the file {@code other}, under whatever name. */
    public boolean isSameFile(@Nullable Path other) {
        return file != null && other != null && FilePaths.areOneFile(file, other) && isFile();
    }

    public boolean isSameFile(Destination other) {
        return isSameFile(other.file);
    }

    /** Returns whether writing would change {@code input} before the result is whole. */
    public boolean streamsInto(Input input) {
        return way == Way.STREAM && isSameFile(input.file());
    }

    /** Opens it. A file's new content waits beside it, or in {@code spareDirectory} if there is no such place. */
    public Output open(Path spareDirectory) {
        try {
            return opening.open(spareDirectory, compression);
        } catch (IOException e) {
            throw new TableException("cannot write " + name, e);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
