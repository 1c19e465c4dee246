package io.ringsort.cli.stream;

import io.ringsort.cli.Ringsort.Result;
import io.ringsort.cli.Workspace;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code stream} in the test's JVM. */
abstract class StreamFixture {
    @TempDir
    Path dir;

    /** Runs it over {@code text}, with the arguments of {@link Workspace#run}. The result's output is that of the part files. */
    final Result stream(String text, String words, String... more) {
        Workspace work = new Workspace(dir);
        work.write("in", text);
        return work.runToOut(
                words,
                Stream.concat(Stream.of(more), Stream.of("./in", "./out")).toArray(String[]::new));
    }
}
