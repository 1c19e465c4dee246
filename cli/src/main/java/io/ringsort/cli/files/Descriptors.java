package io.ringsort.cli.files;

import io.ringsort.table.internal.files.FilePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells the descriptors that the caller passed from those of the JVM, which takes every free number for its own
 * modules, jars and spills. Only the launcher can see which were open before the JVM started.
 */
final class Descriptors {
    /** Numbers with spaces between them, or null if the jar was started by other means. */
    private static final @Nullable String FROM_LAUNCHER = System.getenv("RINGSORT_DESCRIPTORS");

    private Descriptors() {}

    /** Judges an entry of such a directory. A wrapper around {@code java} may have closed what the launcher saw. */
    static boolean wasPassed(Path descriptor) {
        boolean wasOpen = FROM_LAUNCHER == null
                ? Files.exists(descriptor)
                : List.of(FROM_LAUNCHER.split(" "))
                        .contains(descriptor.getFileName().toString());
        return wasOpen && !holdsOurCode(descriptor);
    }

    /** The launcher fills a closed standard stream with one that fails. Without it, the JVM has taken the number. */
    static void checkStandard(int number) throws IOException {
        if (FROM_LAUNCHER == null && holdsOurCode(Path.of("/dev/fd/" + number))) {
            throw new IOException("Bad file descriptor");
        }
    }

    private static boolean holdsOurCode(Path descriptor) {
        try {
            Path file = descriptor.toRealPath();
            Path jars = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
            return FilePaths.areOneFile(file, Path.of(System.getProperty("java.home"), "lib", "modules"))
                    || (file.toString().endsWith(".jar")
                            && FilePaths.areOneFile(FilePaths.parent(file), FilePaths.parent(jars)));
        } catch (IOException e) {
            return false; // a pipe, a socket or a deleted file has no path
        }
    }
}
