package io.ringsort.buffer.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds another JDK on this machine. */
public final class Jdk {
    private Jdk() {}

    /** Returns its home, or leaves the test out. CI provides all that tests ask for, and there a lack is a failure. */
    public static Path of(int feature) throws IOException {
        List<Path> homes = new ArrayList<>();
        Optional.ofNullable(System.getenv("JAVA" + feature + "_HOME"))
                .map(Path::of)
                .ifPresent(homes::add);
        homes.add(Path.of(System.getProperty("java.home")));
        Path installed = Path.of("/usr/lib/jvm");
        if (Files.isDirectory(installed)) {
            try (Stream<Path> entries = Files.list(installed)) {
                entries.sorted().forEach(homes::add);
            }
        }
        for (Path home : homes) {
            if (Files.exists(home.resolve("bin/javac"))
                    && Files.exists(home.resolve("release"))
                    && Files.readString(home.resolve("release"))
                            .matches("(?s).*JAVA_VERSION=\"" + feature + "[.\"].*")) {
                return home;
            }
        }
        String message = "Left out: the tests on JDK %1$d. Install one in /usr/lib/jvm, or set JAVA%1$d_HOME."
                .formatted(feature);
        assertThat(Boolean.getBoolean("everyTest")).as(message).isFalse();
        System.err.println(message);
        return abort(message);
    }
}
