package io.ringsort.cli.files;

import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.Signals;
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
    private final String name;

    /** Null for standard output. */
    private final @Nullable Path file;

    /** Whether this is a regular file, or none yet. Anything else can only be written to as the result comes. */
    private final boolean replaceable;

    private Destination(String name, @Nullable Path file, boolean replaceable) {
        this.name = name;
        this.file = file;
        this.replaceable = replaceable;
    }

    public static Destination standardOutput() {
        return new Destination("standard output", null, false);
    }

    /** Refuses a name that cannot be written. */
    public static Destination checked(String name) {
        try {
            Path named = Path.of(name).toAbsolutePath();
            BasicFileAttributes existing = attributesIfPresent(named);
            if (name.endsWith("/") || (existing != null && existing.isDirectory())) {
                throw new IOException("Is a directory");
            }
            Path file = followLinks(named);
            file.getFileSystem().provider().checkAccess(existing != null ? file : parent(file), AccessMode.WRITE);
            return new Destination(name, file, existing == null || (existing.isRegularFile() && !isDescriptor(file)));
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

    /** Unlike {@link Path#toRealPath}, follows a link to a file that does not exist yet. Loops were refused before. */
    private static Path followLinks(Path named) throws IOException {
        Path file = parent(named).toRealPath().resolve(named.getFileName());
        return Files.isSymbolicLink(file) && !isDescriptor(file)
                ? followLinks(file.resolveSibling(Files.readSymbolicLink(file)))
                : file;
    }

    /** Such a name stands for a file that somebody holds open, and who would not see a new one in its place. */
    private static boolean isDescriptor(Path file) {
        return file.startsWith("/proc") || file.startsWith("/dev/fd");
    }

    static Path parent(Path absolute) {
        return absolute.getParent() == null ? absolute : absolute.getParent();
    }

    /** Returns whether what is written goes to a file, and so cannot reach the screen. */
    public boolean isFile() {
        return replaceable || Files.isRegularFile(file == null ? Path.of("/dev/stdout") : file);
    }

    /** Opens it. A file's new content waits beside it, or in {@code spareDirectory} if its own is read-only. */
    public Output open(Path spareDirectory) {
        try {
            if (file == null) {
                return new Output(name, new FileOutputStream(FileDescriptor.out).getChannel(), null);
            }
            if (!replaceable) {
                return new Output(name, Signals.openInterruptibly(file, WRITE, TRUNCATE_EXISTING), null);
            }
            Replacement replacement =
                    new Replacement(file, Files.isWritable(parent(file)) ? parent(file) : spareDirectory);
            return new Output(name, replacement.draft(), replacement);
        } catch (IOException e) {
            throw new CommandException("cannot write " + name, e);
        }
    }
}
