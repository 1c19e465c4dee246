package io.ringsort.mapreduce.usage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.LeakCheck;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A directory to run jobs in, and the check that they leave no thread, descriptor or temporary file. */
@ExtendWith(LeakCheck.class)
abstract class JobFixture {
    static final Mapper<Long, Text, Text, Long> TOKENS =
            (offset, line, out) -> line.forEachToken(word -> out.emit(word, 1L));

    @TempDir
    Path dir;

    @TempDir
    Path spills;

    @AfterEach
    final void leavesNothingBehind() throws IOException {
        assertThat(spills).isEmptyDirectory();
        try (Stream<Path> files = Files.walk(dir)) {
            assertThat(files).noneMatch(file -> file.toString().contains(".ringsort-"));
        }
    }

    final SortSettings settings() {
        return SortSettings.defaults().sortMb(1).threads(3).tempDirs(spills);
    }

    final JobResult run(Job job) {
        return LocalRunner.run(job.settings(settings()));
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
