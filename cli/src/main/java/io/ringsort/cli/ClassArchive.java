package io.ringsort.cli;

import java.io.FileReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/**
 * The launcher's archive of parsed classes. Where {@code java} is a version manager's shim, the launcher cannot see that
 * the JDK behind it has changed, and the new one ignores the archive in silence.
 */
final class ClassArchive {
    private ClassArchive() {}

    /** Deletes an archive that another JVM made, so that the next run makes a new one. */
    static void discardIfForeign() {
        String archive = System.getenv("RINGSORT_ARCHIVE");
        if (archive == null || System.getProperty("java.vm.info", "").contains("sharing")) {
            return;
        }
        // A flag can turn sharing off too, and then a new archive would be of no more use.
        try (Reader in = new FileReader(archive + ".maker", Charset.defaultCharset())) {
            Properties maker = new Properties();
            maker.load(in);
            if (!System.getProperties().entrySet().containsAll(maker.entrySet())) {
                Files.delete(Path.of(archive));
            }
        } catch (IOException | IllegalArgumentException ignored) {
            // The archive only saves time.
        }
    }
}
