package io.ringsort.mapreduce.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.codec.Codecs;
import io.ringsort.codec.Nothing;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.DividedOutput;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A job reads another's output directory only if that is one whole output. */
class OutputAsInputTest extends JobFixture {
    private int jobs;

    /** Writes the lines that start with ! to {@code rejects}. */
    private void sift(String text, OutputFormat<? super Text, ? super Nothing> main, NamedOutput<Text, Nothing> rejects)
            throws IOException {
        run(Job.reading(TextInput.of(write("in", text)))
                .map(Codecs.TEXT, Codecs.NOTHING, (offset, line, out) -> {
                    if (line.toString().startsWith("!")) {
                        out.emit(rejects, line, Nothing.NOTHING);
                    } else {
                        out.emit(line, Nothing.NOTHING);
                    }
                })
                .reduce(Reducer.identity())
                .writing(main)
                .alsoWriting(rejects));
    }

    private static NamedOutput<Text, Nothing> rejectsIn(String subdirectory) {
        return NamedOutput.of("rejects", directory -> TextOutput.to(directory + subdirectory));
    }

    private List<String> readBack(String... inputs) throws IOException {
        String output = "next" + jobs++;
        run(Job.reading(TextInput.of(
                        InputFiles.of(Stream.of(inputs).map(this::path).toList())
                                .recursive()))
                .map(Codecs.TEXT, Codecs.NOTHING, (offset, line, out) -> out.emit(line, Nothing.NOTHING))
                .reduce(Reducer.identity())
                .writing(TextOutput.to(path(output))));
        return lines(output);
    }

    private void assertRefused(String input, String directory, String named) {
        assertThatThrownBy(() -> readBack(input))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll(named, path(directory + "/part-*"), path(directory + "/*"));
    }

    @Test
    void theBareDirectoryIsRefusedAndGlobsChoose() throws IOException {
        sift("a\n!b\nc\n", out(), rejectsIn(""));

        assertThat(names("out")).containsExactly(".named-outputs", "_SUCCESS", "part-r-00000", "rejects-m-00000");
        assertThat(read("out/.named-outputs")).isEqualTo("rejects-m-00000\n");
        assertRefused("out", "out", "rejects-m-00000");
        assertRefused("ou?", "out", "rejects-m-00000");
        assertThat(readBack("out/part-*")).containsExactly("a", "c");
        assertThat(readBack("out/*")).containsExactly("!b", "a", "c");
        assertThat(readBack("out/_SUCCESS", "out/part-r-00000", "out/rejects-m-00000"))
                .containsExactly("!b", "a", "c");
    }

    @Test
    void aDirectoryWhoseSideFilesAreGoneIsRead() throws IOException {
        sift("a\n!b\n", out(), rejectsIn(""));
        Files.delete(dir.resolve("out/rejects-m-00000"));

        assertThat(readBack("out")).containsExactly("a");
    }

    @Test
    void aNamedOutputWithNoRecordsLeavesNoNote() throws IOException {
        sift("a\n", out(), rejectsIn(""));

        assertThat(names("out")).containsExactly("_SUCCESS", "part-r-00000");
    }

    @Test
    void aHiddenSubdirectoryKeepsTheTwoApart() throws IOException {
        sift("a\n!b\n", out(), rejectsIn("/_rejects"));

        assertThat(readBack("out")).containsExactly("a");
        assertThat(readBack("out/_rejects/*")).containsExactly("!b");
    }

    @Test
    void aVisibleSubdirectoryIsReadOnlyByItsOwnName() throws IOException {
        sift("a\n!b\n", out(), rejectsIn("/bad/lines"));

        assertRefused("out", "out", "bad");
        assertThat(readBack("out/bad")).containsExactly("!b");
    }

    @Test
    void dividedOutputsAreNotedWhereTheyMeet() throws IOException {
        sift(
                "a\n!a\nb\n",
                DividedOutput.of(out(), (line, nothing) -> "key=" + line),
                NamedOutput.of(
                        "rejects",
                        directory -> DividedOutput.of(TextOutput.to(directory), (line, nothing) -> "key=a")));

        assertRefused("out", "out/key=a", "rejects-m-00000");
        assertThat(readBack("out/key=b")).containsExactly("b");
        assertThat(readBack("out/*/part-*")).containsExactly("a", "b");
    }

    @Test
    void anOutputThatHasNotCommittedIsRefused() {
        Job next = words("out").writing(TextOutput.to("next"));
        AtomicReference<Throwable> refusal = new AtomicReference<>();
        MemoryStore store = new MemoryStore() {
            @Override
            public synchronized void rename(String from, String to) throws IOException {
                if (to.equals("out/_SUCCESS")) {
                    refusal.set(catchThrowable(() -> LocalRunner.submit(next, this)));
                }
                super.rename(from, to);
            }
        }.put("in", "a");

        LocalRunner.submit(words("in").writing(TextOutput.to("out")), store).await();

        assertThat(refusal.get()).hasMessageContaining("input out may not be whole");
    }
}
