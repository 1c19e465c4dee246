package io.ringsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the packaged command as a user does: unpacked from the archive, from a shell. */
public final class Ringsort {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final Path TARGET = Path.of("target").toAbsolutePath();
    private static final Path CACHE = TARGET.resolve("launcher-cache");

    public static final Path LAUNCHER = unpack().resolve("bin/ringsort");

    private Ringsort() {}

    public record Result(int exitCode, byte[] bytes, String err) {
        public String out() {
            return new String(bytes, UTF_8);
        }

        /** Asserts success with nothing on standard error, and returns standard output. */
        public String quietOut() {
            assertThat(err).isEmpty();
            assertThat(exitCode).isZero();
            return out();
        }

        /** Asserts the exit code for trouble and a single line on standard error, and returns that line. */
        public String complaint() {
            assertThat(err).startsWith("ringsort: ").hasLineCount(1);
            assertThat(exitCode).isEqualTo(2);
            return err.strip();
        }
    }

    /** Runs the command in {@code directory}, with no input. */
    public static Result run(Path directory, String... args) {
        List<String> command = new ArrayList<>(List.of(LAUNCHER.toString()));
        command.addAll(List.of(args));
        return finish(builder(directory, command));
    }

    /** Runs a bash script in {@code directory}, in the C locale, with {@code ringsort} on the path. */
    public static Result shell(Path directory, String script) {
        return finish(script(directory, script));
    }

    /** Prepares what {@link #shell} runs. The build may have been started with SIGINT ignored; the script is not. */
    public static ProcessBuilder script(Path directory, String script) {
        try {
            // In a file, because this JVM's locale may be unable to pass every character as an argument.
            Path file = Files.writeString(Files.createTempFile(TARGET, "script", ".sh"), script);
            file.toFile().deleteOnExit();
            return builder(directory, List.of("env", "--default-signal", "bash", "-eo", "pipefail", file.toString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Polls until {@code condition} holds. */
    public static void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.call()) {
            assertThat(System.nanoTime() - deadline).as("waiting for " + what).isNegative();
            Thread.sleep(10);
        }
    }

    /** Returns the names in a directory, sorted. */
    public static List<String> names(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    private static ProcessBuilder builder(Path directory, List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
        builder.environment().merge("PATH", LAUNCHER.getParent().toString(), (path, bin) -> bin + ":" + path);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("XDG_CACHE_HOME", CACHE.toString());
        builder.environment().put("LC_ALL", "C");
        builder.environment().keySet().removeAll(List.of("JAVA_OPTS", "JAVA_TOOL_OPTIONS", "TMPDIR"));
        // Most runs end before compiling pays. A test that sets JAVA_OPTS anew runs with the launcher's flags alone.
        builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=5");
        return builder;
    }

    /** Runs any process to its end, with no input. */
    public static Result finish(ProcessBuilder builder) {
        try {
            Path out = Files.createTempFile(TARGET, "out", null);
            Path err = Files.createTempFile(TARGET, "err", null);
            Process process = builder.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                process.getOutputStream().close();
                assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                        .as("%s ends", builder.command())
                        .isTrue();
                return new Result(
                        process.exitValue(), Files.readAllBytes(out), new String(Files.readAllBytes(err), UTF_8));
            } finally {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Path unpack() {
        String release = "ringsort-" + System.getProperty("project.version");
        String script = "rm -rf \"$1\" \"$2\" && mkdir \"$1\" && tar -xzf \"$3\" -C \"$1\"";
        Path parent = TARGET.resolve("unpacked");
        Path archive = TARGET.resolve(release + ".tar.gz");
        finish(new ProcessBuilder("sh", "-c", script, "sh", parent.toString(), CACHE.toString(), archive.toString()))
                .quietOut();
        return parent.resolve(release);
    }
}
