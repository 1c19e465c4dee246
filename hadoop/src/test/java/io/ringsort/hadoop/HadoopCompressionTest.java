package io.ringsort.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.codec.Codecs;
import io.ringsort.codec.Nothing;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.RecordInput;
import io.ringsort.mapreduce.RecordOutput;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On Hadoop, a chain passes through typed files and through Hadoop's own codecs. */
class HadoopCompressionTest {
    @TempDir
    Path directory;

    /** Takes an input, a directory for the steps, and a suffix. */
    public static final class ThereAndBack implements JobDefinition {
        @Override
        public List<Job> jobs(List<String> arguments) {
            String steps = arguments.get(1);
            return List.of(
                    lines(arguments.get(0))
                            .writing(TextOutput.to(steps + "/packed").compressed(arguments.get(2))),
                    lines(steps + "/packed")
                            .writing(RecordOutput.to(steps + "/typed", Codecs.TEXT, Codecs.NOTHING))
                            .temporary(),
                    Job.reading(RecordInput.of(
                                    InputFiles.of(steps + "/typed").maxSplitBytes(50_000), Codecs.TEXT, Codecs.NOTHING))
                            .map(Codecs.NOTHING, Codecs.TEXT, (line, nothing, out) -> out.emit(nothing, line))
                            .writing(TextOutput.to(steps + "/plain")));
        }

        private static Job.Mapped<Text, Nothing> lines(String input) {
            return Job.reading(TextInput.of(input))
                    .map(Codecs.TEXT, Codecs.NOTHING, (at, line, out) -> out.emit(line, Nothing.NOTHING));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {".bz2", ".snappy"})
    void chainGivesBackItsInput(String suffix) throws IOException {
        String text =
                IntStream.range(0, 15_000).mapToObj(n -> "line " + n + "\n").collect(Collectors.joining());
        Path input = Files.writeString(directory.resolve("in"), text);

        YarnRunner.run(
                HadoopJobs.local(directory.resolve("scratch")),
                ThereAndBack.class,
                input.toString(),
                directory + "/steps",
                suffix);

        assertThat(directory.resolve("steps").toFile().list()).containsExactlyInAnyOrder("packed", "plain");
        assertThat(Files.size(directory.resolve("steps/packed/part-m-00000" + suffix)))
                .isLessThan(text.length() / 2);
        StringBuilder parts = new StringBuilder();
        for (Path part = directory.resolve("steps/plain/part-m-00000"); Files.exists(part); ) {
            parts.append(Files.readString(part));
            part = part.resolveSibling(
                    "part-m-0000" + (part.toString().charAt(part.toString().length() - 1) - '0' + 1));
        }
        assertThat(parts.toString().equals(text)).isTrue();
    }
}
