package io.ringsort.cli.files;

import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.Signals;
import io.ringsort.mapreduce.Compression;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/** A place for a result. It is checked before the work begins, and not touched until it is opened. */
public final class Destination {
    private enum Way {
        /** Written to as the result comes, from where the caller left it. */
        STANDARD_OUTPUT,
        /** Written to as the result comes: a device, a pipe, or a descriptor of a file with nothing to lose. */
        STREAM,
        /** A descriptor of a file with content, which gets the result only when that is whole. */
        HELD_FILE,
        /** A regular file, or none yet. */
        FILE
    }

    private final String name;
    private final Path file;
    private final Way way;
    private final @Nullable Compression compression;

    private Destination(String name, Path file, Way way, @Nullable Compression compression) {
        this.name = name;
        this.file = file;
        this.way = way;
        this.compression = compression;
    }

    public static Destination standardOutput() {
        return new Destination("standard output", Path.of("/dev/stdout"), Way.STANDARD_OUTPUT, null);
    }

    /** Refuses a name that cannot be written. */
    public static Destination checked(String name) {
        try {
            Path file = FileNames.resolve(name);
            BasicFileAttributes existing = attributesIfPresent(file);
            if (name.endsWith("/") || (existing != null && existing.isDirectory())) {
                throw new IOException("Is a directory");
            }
            Path changed = existing != null ? file : FileNames.parent(file);
            file.getFileSystem().provider().checkAccess(changed, AccessMode.WRITE);
            return new Destination(name, file, existing == null ? Way.FILE : wayTo(file, existing), null);
        } catch (IOException e) {
            throw new CommandException("cannot write " + name, e);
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
        if (FileNames.isKernels(file)) {
            return existing.size() > 0 ? Way.HELD_FILE : Way.STREAM;
        }
        return Way.FILE;
    }

    public Destination compressed(Compression format) {
        return new Destination(name, file, way, format);
    }

    /** Returns whether what is written goes to a file, and so cannot reach the screen. */
    public boolean isFile() {
        return way == Way.FILE || Files.isRegularFile(file);
    }

    /** Returns whether this is the file {@code other}, under whatever name. */
    public boolean isSameFile(Path other) {
        return FileNames.areOneFile(file, other) && isFile();
    }

    public boolean isSameFile(Destination other) {
        return isSameFile(other.file);
    }

    /** Returns whether writing would change {@code input} before the result is whole. */
    public boolean streamsInto(Input input) {
        return (way == Way.STANDARD_OUTPUT || way == Way.STREAM) && isSameFile(Input.pathOf(input.name()));
    }

    /** Opens it. A file's new content waits beside it, or in {@code spareDirectory} if there is no such place. */
    public Output open(Path spareDirectory) {
        try {
            return switch (way) {
                case STANDARD_OUTPUT -> {
                    Descriptors.checkStandard(1);
                    yield new Output(name, new FileOutputStream(FileDescriptor.out).getChannel(), null, compression);
                }
                case STREAM ->
                    new Output(name, Signals.openInterruptibly(file, WRITE, TRUNCATE_EXISTING), null, compression);
                case HELD_FILE -> draftIn(spareDirectory);
                case FILE -> {
                    Path directory = FileNames.parent(file);
                    yield draftIn(Files.isWritable(directory) ? directory : spareDirectory);
                }
            };
        } catch (IOException e) {
            throw new CommandException("cannot write " + name, e);
        }
    }

    private Output draftIn(Path directory) throws IOException {
        Replacement replacement = new Replacement(file, directory);
        return new Output(name, replacement.draft(), replacement, compression);
    }

    @Override
    public String toString() {
        return name;
    }
}
