package io.ringsort.buffer.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Runs a main class of the tests in a JVM of its own, for what needs a small heap, a limit or a kill. */
public final class ChildJvm {
    /** Only a hang should reach this, however busy the machine is. */
    private static final int PATIENCE_MINUTES = 4;

    /** What JDK 24 and later say when a test uses Agrona's buffers. Allowing that by name would change the back end. */
    private static final Pattern AGRONA_WARNING =
            Pattern.compile("WARNING: .*\\nWARNING: .* called by org\\.agrona.*\\nWARNING: .*\\nWARNING: .*\\n");

    private final List<String> wrapper = new ArrayList<>();
    private final List<String> flags = new ArrayList<>(Resources.JVM_FLAGS);

    private Path jdk = Path.of(System.getProperty("java.home"));

    private ChildJvm() {}

    public static ChildJvm with(String... flags) {
        ChildJvm child = new ChildJvm();
        child.flags.addAll(List.of(flags));
        return child;
    }

    /** Runs on another JDK than the tests do. */
    public ChildJvm on(Path home) {
        jdk = home;
        return this;
    }

    /** Puts a command in front of the JVM's, which must execute its remaining arguments. */
    public ChildJvm under(String... command) {
        wrapper.addAll(List.of(command));
        return this;
    }

    /** Runs a line of shell first, such as a {@code ulimit}. */
    public ChildJvm after(String shell) {
        return under("sh", "-c", shell + " && exec \"$@\"", "sh");
    }

    public ProcessBuilder command(Class<?> main, Object... arguments) {
        List<String> command = new ArrayList<>(wrapper);
        command.add(jdk.resolve("bin/java").toString());
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        for (Object argument : arguments) {
            command.add(argument.toString());
        }
        return new ProcessBuilder(command);
    }

    /** Asserts that {@code main} returns normally, and returns all that it printed. */
    public String run(Class<?> main, Object... arguments) throws IOException, InterruptedException {
        String output = run(command(main, arguments));
        return jdk.equals(Path.of(System.getProperty("java.home")))
                ? AGRONA_WARNING.matcher(output).replaceFirst("")
                : output;
    }

    public static String run(ProcessBuilder command) throws IOException, InterruptedException {
        Path log = Files.createTempFile("child", ".log");
        Process process =
                command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            boolean ended = process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES);
            String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
            assertThat(ended).as("the child ended, having printed:%n%s", output).isTrue();
            assertThat(process.exitValue())
                    .as("the exit code of a child that printed:%n%s", output)
                    .isZero();
            return output;
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            Files.delete(log);
        }
    }
}
