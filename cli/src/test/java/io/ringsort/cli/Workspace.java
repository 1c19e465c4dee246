package io.ringsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.cli.Ringsort.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A test's directory, in which the command runs without a JVM of its own. */
public record Workspace(Path directory) {
    public void write(String name, String text) {
        try {
            Files.createDirectories(directory.resolve(name).getParent());
            Files.writeString(directory.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns a file's text, or that of a job's part files. */
    public String read(String name) {
        Path path = directory.resolve(name);
        try (Stream<Path> files = Files.walk(path)) {
            StringBuilder text = new StringBuilder();
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                text.append(Files.readString(file));
            }
            return text.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Runs words that have spaces between them, and then {@code more}. A word that starts with {@code ./} is a file in the
     * directory, and messages show it by its name.
     */
    public Result run(String words, String... more) {
        Result result = InProcess.run(Stream.concat(Stream.of(words.strip().split(" +")), Stream.of(more))
                .map(word -> word.startsWith("./") ? directory + word.substring(1) : word)
                .toArray(String[]::new));
        return new Result(result.exitCode(), result.bytes(), result.err().replace(directory + "/", ""));
    }

    /** Runs a command that writes to {@code ./out}, and returns that as its output if it succeeded. */
    public Result runToOut(String words, String... more) {
        Result result = run(words, more);
        return new Result(result.exitCode(), (result.exitCode() == 0 ? read("out") : "").getBytes(UTF_8), result.err());
    }

    /** Sorts {@code text} as the file {@code in}. */
    public Result sort(String text, String flags, String... more) {
        write("in", text);
        return runToOut("sort -o ./out ./in " + flags, more);
    }
}
