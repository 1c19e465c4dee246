package io.ringsort.mapreduce.usage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Mapper;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A directory to run jobs in, and the check that they leave no thread, descriptor or temporary file. */
abstract class JobFixture {
    static final Mapper<Long, Text, Text, Long> TOKENS =
            (offset, line, out) -> line.forEachToken(word -> out.emit(word, 1L));

    @TempDir
    Path dir;

    @TempDir
    Path spills;

    @AfterEach
    final void leavesNothingBehind() throws IOException {
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("ringsort-"));
        assertThat(spills).isEmptyDirectory();
        try (Stream<Path> files = Files.walk(dir)) {
            assertThat(files).noneMatch(file -> file.toString().contains(".ringsort-"));
        }
        if (Files.isDirectory(Path.of("/proc/self/fd"))) {
            assertThat(openFiles()).noneMatch(this::isOurs);
            assertThat(Files.readAllLines(Path.of("/proc/self/maps"))).noneMatch(this::isOurs);
        }
    }

    private boolean isOurs(String text) {
        return text.contains(dir.toString()) || text.contains(spills.toString());
    }

    private static List<String> openFiles() throws IOException {
        List<String> targets = new ArrayList<>();
        try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
            for (Path descriptor : descriptors) {
                try {
                    targets.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closedMeanwhile) {
                    continue;
                }
            }
        }
        return targets;
    }

    final SortSettings settings() {
        return SortSettings.defaults().sortMb(1).threads(3).tempDirs(spills);
    }

    final JobResult run(Job job) {
        return LocalRunner.run(job.settings(settings()));
    }

    /** Starts {@code main} in a JVM with a small heap, whose standard error joins its output. */
    final Process startJvm(Class<?> main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-Dsun.misc.unsafe.memory.access=allow",
                "-Dringsort.tmpdir=" + spills,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    final String path(String name) {
        return dir + "/" + name;
    }

    final TextOutput out() {
        return TextOutput.to(path("out"));
    }

    final String write(String name, String text) throws IOException {
        return write(name, text.getBytes(UTF_8));
    }

    final String write(String name, byte[] bytes) throws IOException {
        Files.createDirectories(dir.resolve(name).getParent());
        Files.write(dir.resolve(name), bytes);
        return path(name);
    }

    final String read(String name) throws IOException {
        return Files.readString(dir.resolve(name));
    }

    final List<String> names(String directory) throws IOException {
        try (Stream<Path> files = Files.list(dir.resolve(directory))) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    /** Returns the lines of a directory's part files, one file after another. */
    final List<String> lines(String directory) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String name : names(directory)) {
            if (name.startsWith("part-")) {
                lines.addAll(Files.readAllLines(dir.resolve(directory).resolve(name)));
            }
        }
        return lines;
    }

    final Job.Mapped<Text, Long> words(String... inputs) {
        return Job.reading(TextInput.of(inputs)).map(Codecs.TEXT, Codecs.LONG, TOKENS);
    }

    final Job wordCount(String... inputs) {
        return words(inputs).reduce(Reducer.folding(Long::sum)).writing(out());
    }

    /** Returns {@code count} lines of one word each, from {@code distinct} words. */
    static List<String> randomWords(long seed, int count, int distinct) {
        return new Random(seed)
                .ints(count, 0, distinct)
                .mapToObj(n -> Integer.toString(n * 7919, Character.MAX_RADIX))
                .toList();
    }

    static String text(List<String> lines) {
        return String.join("\n", lines) + "\n";
    }
}
