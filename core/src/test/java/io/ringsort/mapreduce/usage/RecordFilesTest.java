package io.ringsort.mapreduce.usage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.RecordFile;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Nothing;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.RecordInput;
import io.ringsort.mapreduce.RecordOutput;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordFilesTest extends JobFixture {
    private static final List<String> WORDS = randomWords(1, 30_000, 1_000_000);

    private Path save(List<String> words, boolean compressed) throws IOException {
        RecordOutput<String, Long> output = RecordOutput.to(path("typed"), Codecs.STRING, Codecs.LONG);
        run(Job.reading(TextInput.of(write("in", text(words))))
                .map(Codecs.STRING, Codecs.LONG, (at, line, out) -> out.emit(line + "\t\n", (long) line.length()))
                .writing(compressed ? output.compressed() : output));
        return dir.resolve("typed/part-m-00000");
    }

    private Job copy(long splitBytes) {
        return Job.reading(RecordInput.of(
                        InputFiles.of(path("typed")).maxSplitBytes(splitBytes), Codecs.STRING, Codecs.LONG))
                .map(
                        Codecs.NOTHING,
                        Codecs.STRING,
                        (word, length, out) -> out.emit(Nothing.NOTHING, word.substring(0, Math.toIntExact(length))))
                .reduce(Reducer.identity())
                .writing(out());
    }

    @ParameterizedTest
    @CsvSource({"1000000, false", "50000, true", "16400, false", "3001, true"})
    void eachRecordIsReadOnceWhereverTheSplitsFall(long splitBytes, boolean compressed) throws IOException {
        Path file = save(WORDS, compressed);

        run(copy(splitBytes));

        assertThat(lines("out").equals(WORDS)).isTrue();
        assertThat(RecordFile.open(file, Codecs.STRING, Codecs.LONG).size()).isEqualTo(WORDS.size());
    }

    @Test
    void splitsOfOneByteFindTheOnlyBlock() throws IOException {
        save(List.of("a", "b"), false);

        run(copy(1));

        assertThat(lines("out")).containsExactly("a", "b");
    }

    @Test
    void damageToAnyBlocksHeaderFailsTheJobEvenWhereASplitStarts() throws IOException {
        Path file = save(WORDS.subList(0, 6000), false);
        byte[] whole = Files.readAllBytes(file);
        String bytes = new String(whole, ISO_8859_1);
        assertThat(bytes.split("\u0089BLK")).hasSizeGreaterThan(5);
        for (int at = bytes.indexOf("\u0089BLK"); at >= 0; at = bytes.indexOf("\u0089BLK", at + 1)) {
            for (int inBlock : new int[] {0, 6, 100}) {
                byte[] damaged = whole.clone();
                damaged[at + inBlock] ^= 1;
                Files.write(file, damaged);
                assertThatThrownBy(() -> run(copy(9000)))
                        .isInstanceOf(JobException.class)
                        .hasMessageContaining("is damaged");
            }
        }
    }

    @Test
    void cutFileOrOtherCodecsRefuseTheJob() throws IOException {
        Path file = save(WORDS, false);
        Job other = Job.reading(RecordInput.of(path("typed"), Codecs.STRING, Codecs.INT))
                .map(Codecs.STRING, Codecs.INT, (word, n, out) -> out.emit(word, n))
                .writing(out());
        assertThatThrownBy(() -> LocalRunner.submit(other))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("value was stored as LONG, and is now INT");

        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 40_000));
        assertThatThrownBy(() -> LocalRunner.submit(copy(9000)))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("cut");
    }

    @Test
    void temporaryOutputsGoWhetherTheChainSucceedsOrFails() throws IOException {
        String in = write("in", "b a b\n");
        Job first = words(in)
                .writing(RecordOutput.to(path("typed"), Codecs.TEXT, Codecs.LONG))
                .temporary()
                .named("first");
        Job.Mapped<Text, Long> again = Job.reading(RecordInput.of(path("typed"), Codecs.TEXT, Codecs.LONG))
                .map(Codecs.TEXT, Codecs.LONG, (word, n, out) -> out.emit(word, n));

        assertThatThrownBy(() -> LocalRunner.run(none -> List.of(
                        first,
                        again.reduce(Reducer.folding((a, b) -> a / (b - 1))).writing(out()))))
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() ->
                        LocalRunner.run(none -> List.of(first, again.writing(TextOutput.to(path("typed/inner"))))))
                .hasMessageContaining("would be deleted");
        assertThat(names("")).containsExactly("in");

        LocalRunner.run(
                none -> List.of(first, again.reduce(Reducer.folding(Long::sum)).writing(out())));
        assertThat(names("")).containsExactly("in", "out");
        assertThat(lines("out")).containsExactly("a\t1", "b\t2");
    }
}
