package io.ringsort.table.internal.files;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the file that a path stands for. */
public final class FilePaths {
    /** What the JVM puts in place of bytes that it cannot decode. It is a character that a name may hold, too. */
    public static final char UNDECODABLE = '\ufffd';

    private static final int MAX_LINKS = 40;

    /** Where proc is mounted, and the number of a process or thread. */
    private static final String TABLE = "(.*?)/(\\d+)(?:/task/\\d+)?/fd";

    private FilePaths() {}

    /** Returns the encoding in which the JVM takes arguments and file names. */
    public static String encoding() {
        return System.getProperty("sun.jnu.encoding");
    }

    /** Unlike {@link Path#toRealPath}, follows a link to a file that does not exist yet, and stops at a descriptor. */
    public static Path resolve(Path path) throws IOException {
        Path file = path;
        for (int links = 0; links <= MAX_LINKS; links++) {
            file = inRealDirectory(file);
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
        return listsDescriptors(directory)
                || (directory.startsWith("/proc") && areOnOneDevice(directory, Path.of("/proc")));
    }

    private static boolean areOnOneDevice(Path first, Path second) {
        try {
            return Files.getAttribute(first, "unix:dev").equals(Files.getAttribute(second, "unix:dev"));
        } catch (IOException e) {
            return false;
        }
    }

    /** Returns whether a directory, given by its real path, lists the descriptors of this process. */
    public static boolean listsDescriptors(Path directory) {
        if (!directory.endsWith("fd")) {
            return false;
        }
        Matcher table = Pattern.compile(TABLE).matcher(directory.toString());
        return table.matches()
                ? Files.exists(Path.of(table.group(1) + "/self/task/" + table.group(2)))
                : directory.equals(Path.of("/dev/fd")); // on systems where that is no link into /proc
    }

    /** Returns whether the path's text names it. One that was read from a link or a directory may hold any bytes. */
    public static boolean isDecodable(Path path) {
        String text = path.toString();
        return text.indexOf(UNDECODABLE) < 0 || (encoding().equals("UTF-8") && path.equals(Path.of(text)));
    }

    /** Returns whether two paths are equal, or lead to one file that exists. */
    public static boolean areOneFile(Path first, Path second) {
        try {
            return Files.isSameFile(first, second);
        } catch (IOException e) {
            return false;
        }
    }

    public static Path parent(Path file) {
        Path parent = file.getParent();
        return parent != null ? parent : file.isAbsolute() ? file : Path.of(".");
    }

    /** Opens a file. Opening a FIFO waits for its other end and ignores interrupts, so another thread does that. */
    static FileChannel openInterruptibly(Path file, OpenOption... options) throws IOException {
        if (Files.isRegularFile(file)) {
            return FileChannel.open(file, options);
        }
        FutureTask<FileChannel> opening = new FutureTask<>(() -> FileChannel.open(file, options));
        Thread opener = new Thread(opening, "ringsort-open");
        opener.setDaemon(true);
        opener.start();
        try {
            return opening.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }
}
