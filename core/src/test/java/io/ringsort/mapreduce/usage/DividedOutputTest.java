package io.ringsort.mapreduce.usage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.testing.ChildJvm;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Nothing;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.DividedOutput;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DividedOutputTest extends JobFixture {
    private static Job byWord(String in, TextOutput output) {
        return Job.reading(TextInput.of(in))
                .map(Codecs.TEXT, Codecs.LONG, (at, line, out) -> out.emit(line, at))
                .writing(DividedOutput.of(output, (word, at) -> word.toString()));
    }

    static final class Thousands {
        public static void main(String[] arguments) {
            TextOutput output = TextOutput.to(arguments[1]);
            LocalRunner.run(byWord(arguments[0], Boolean.parseBoolean(arguments[2]) ? output.gzip() : output));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @EnabledOnOs(OS.LINUX)
    void thousandsOfNamesInAnyOrderTakeFewDescriptorsAndLittleHeap(boolean gzip) throws Exception {
        List<String> words = randomWords(1, 60_000, 3000).stream()
                .map(word -> "day=" + word.length() + "/" + word)
                .toList();

        assertThat(ChildJvm.with("-Xmx48m")
                        .after("ulimit -n 128")
                        .run(Thousands.class, write("in", text(words)), path("out"), gzip))
                .isEmpty();

        Map<String, StringBuilder> expected = new HashMap<>();
        long offset = 0;
        for (String word : words) {
            expected.computeIfAbsent(word, first -> new StringBuilder()).append(word + "\t" + offset + "\n");
            offset += word.length() + 1;
        }
        for (Map.Entry<String, StringBuilder> file : expected.entrySet()) {
            InputStream stored =
                    Files.newInputStream(dir.resolve("out/" + file.getKey() + "/part-m-00000" + (gzip ? ".gz" : "")));
            try (InputStream in = gzip ? new GZIPInputStream(stored) : stored) {
                assertThat(new String(in.readAllBytes(), UTF_8))
                        .isEqualTo(file.getValue().toString());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"..", "../up", "a/../../up", "/root", "", "a//b", "_hidden", "a/.b", "a\\..\\b", "nul\0"})
    void nameThatCouldLeaveTheOutputOrHideInItFailsTheJob(String name) throws IOException {
        String in = write("in", text(randomWords(2, 100, 50)) + name + "\n");

        assertThatThrownBy(() -> run(byWord(in, out()))).isInstanceOf(JobException.class);
        assertThat(names("")).containsExactly("in");
    }

    @Test
    void namedOutputInAHiddenDirectoryIsNotTheNextJobsInput() throws IOException {
        NamedOutput<Text, Long> errors = NamedOutput.of("errors", directory -> TextOutput.to(directory + "/_errors"));
        run(Job.reading(TextInput.of(write("in", "good\n?\n")))
                .map(Codecs.TEXT, Codecs.NOTHING, (at, line, out) -> {
                    if (line.length() == 1) {
                        out.emit(errors, line, at);
                    } else {
                        out.emit(line, Nothing.NOTHING);
                    }
                })
                .writing(TextOutput.to(path("first")))
                .alsoWriting(errors));

        run(wordCount(path("first")));

        assertThat(read("first/_errors/errors-m-00000")).isEqualTo("?\t5\n");
        assertThat(lines("out")).containsExactly("good\t1");
    }

    @Test
    void namedOutputCannotLeaveTheJobsDirectory() throws IOException {
        Job job = wordCount(write("in", "a"))
                .alsoWriting(NamedOutput.of("up", directory -> TextOutput.to(directory + "/../up")));

        assertThatThrownBy(() -> run(job)).hasMessageContaining("or to one inside it");
    }
}
