package io.ringsort.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails a test that leaves a thread of ours, or a spill or output file that is still mapped or open. */
final class LeakCheck implements AfterEachCallback {
    private static final Path PROCESS = Path.of("/proc/self");
    private static final Pattern TASK_FILE = Pattern.compile("/output/(spill\\d+|file)\\.out");

    static List<String> threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getName)
                .filter(name -> name.startsWith("ringsort"))
                .toList();
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        assertThat(threads()).as("threads left").isEmpty();
        if (Files.exists(PROCESS)) {
            List<String> held = new ArrayList<>(Files.readAllLines(PROCESS.resolve("maps")));
            for (File descriptor : PROCESS.resolve("fd").toFile().listFiles()) {
                held.add(descriptor.getCanonicalPath());
            }
            assertThat(held.stream().filter(TASK_FILE.asPredicate()))
                    .as("files left mapped or open")
                    .isEmpty();
        }
    }
}
