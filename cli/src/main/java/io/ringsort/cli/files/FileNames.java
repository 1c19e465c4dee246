package io.ringsort.cli.files;

import io.ringsort.cli.exit.CommandException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Finds the file that a name stands for, and refuses a name that means another file to the JVM than to the user. */
public final class FileNames {
    /** What the JVM puts in place of bytes that it cannot decode. It is a character that a name may hold, too. */
    public static final char UNDECODABLE = '\ufffd';

    private static final int MAX_LINKS = 40;

    private FileNames() {}

    /** Returns the encoding in which the JVM takes arguments and file names. */
    public static String encoding() {
        return System.getProperty("sun.jnu.encoding");
    }

    /** Checks a name that other code will open, in order to {@code read} or {@code write} it. */
    public static void check(String action, String name) {
        try {
            resolve(name);
        } catch (IOException e) {
            throw new CommandException("cannot " + action + " " + name, e);
        }
    }

    /** Checks a name that was found in a directory. */
    public static void checkListed(String name) {
        try {
            refuseUndecodable(Path.of(name));
            resolve(name);
        } catch (IOException e) {
            throw new CommandException("cannot read " + name, e);
        }
    }

    /** Unlike {@link Path#toRealPath}, follows a link to a file that does not exist yet, and stops at a descriptor. */
    static Path resolve(String name) throws IOException {
        Path file = Path.of(name);
        if (!file.isAbsolute()) {
            refuseUndecodable(Path.of(System.getProperty("user.dir"))); // by which the JVM finds a relative name
        }
        for (int links = 0; links <= MAX_LINKS; links++) {
            file = inRealDirectory(file);
            if (Descriptors.areListedIn(parent(file)) && !Descriptors.wasPassed(file)) {
                throw new NoSuchFileException(name);
            }
            if (isKernels(file) || !Files.isSymbolicLink(file)) {
                return file;
            }
            file = file.resolveSibling(Files.readSymbolicLink(file));
        }
        throw new IOException("Too many levels of symbolic links");
    }

    /** A directory may have no path that we can use: another process's root, or one below a closed directory. */
    private static Path inRealDirectory(Path file) {
        try {
            Path directory = parent(file).toRealPath();
            return file.getFileName() != null && areOneFile(directory, parent(file))
                    ? directory.resolve(file.getFileName())
                    : file;
        } catch (IOException e) {
            return file;
        }
    }

    /**
     * Returns whether a resolved name is one that the kernel makes up, such as a descriptor. It stands for a file that
     * somebody holds open, and who would not see a new one in its place.
     */
    static boolean isKernels(Path file) {
        Path directory = parent(file);
        return Descriptors.areListedIn(directory)
                || (directory.startsWith("/proc") && areOnOneDevice(directory, Path.of("/proc")));
    }

    private static boolean areOnOneDevice(Path first, Path second) {
        try {
            return Files.getAttribute(first, "unix:dev").equals(Files.getAttribute(second, "unix:dev"));
        } catch (IOException e) {
            return false;
        }
    }

    /** Looks for the entry that a part of {@code path} was decoded from, since the path itself has lost its bytes. */
    private static void refuseUndecodable(Path path) throws IOException {
        if (path.toString().indexOf(UNDECODABLE) < 0) {
            return;
        }
        refuseUndecodable(parent(path));
        String name = path.getFileName().toString();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(parent(path))) {
            for (Path entry : entries) {
                if (entry.getFileName().toString().equals(name) && !isDecodable(entry)) {
                    throw new IOException("the name of " + path + " is not valid " + encoding());
                }
            }
        }
    }

    /** Returns whether the path's text names it. One that was read from a link or a directory may hold any bytes. */
    static boolean isDecodable(Path path) {
        String text = path.toString();
        return text.indexOf(UNDECODABLE) < 0 || (encoding().equals("UTF-8") && path.equals(Path.of(text)));
    }

    /** Returns whether two paths are equal, or lead to one file that exists. */
    static boolean areOneFile(Path first, Path second) {
        try {
            return Files.isSameFile(first, second);
        } catch (IOException e) {
            return false;
        }
    }

    static Path parent(Path file) {
        Path parent = file.getParent();
        return parent != null ? parent : file.isAbsolute() ? file : Path.of(".");
    }
}
