package io.ringsort.mapreduce.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.buffer.testing.ChildJvm;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoreFaultsTest extends JobFixture {
    private static final NamedOutput<Text, Long> SEEN = NamedOutput.of("seen", TextOutput::to);

    /** Each mapper also writes a named output, though the job has reducers. */
    private Job.Mapped<Text, Long> notingLines() throws IOException {
        write("in/one", "c a b\nb c\n");
        write("in/two", "c\n");
        return Job.reading(TextInput.of(path("in"))).map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> {
            out.emit(SEEN, line, offset);
            TOKENS.map(offset, line, out);
        });
    }

    private Job countingJob() throws IOException {
        return notingLines()
                .reduce(Reducer.folding(Long::sum))
                .reducers(2)
                .writing(out())
                .alsoWriting(SEEN)
                .settings(settings());
    }

    @ParameterizedTest
    @CsvSource({"IO, false", "ERROR, false", "IO, true", "UNCHECKED, true"})
    void eachOperationFailingInTurnGivesTheWholeOutputOrItsError(Fault.Kind kind, boolean renameCopies)
            throws IOException {
        Job job = countingJob();
        int failures = 0;
        for (int step = 1; ; step++) {
            Fault fault = new Fault(kind, step);
            FileStore store = new FaultyStore(FileStore.local(), fault, renameCopies);

            Throwable thrown =
                    catchThrowable(() -> LocalRunner.submit(job, store).await());

            if (thrown == null) {
                assertThat(lines("out")).as("%s", fault).containsExactly("a\t1", "c\t3", "b\t2");
                assertThat(read("out/seen-m-00000") + read("out/seen-m-00001")).isEqualTo("c a b\t0\nb c\t6\nc\t0\n");
                assertThat(read("out/_SUCCESS")).isEmpty();
                for (String name : names("")) { // the last operations of all delete what was staged
                    if (!name.equals("in")) {
                        FileStore.local().delete(path(name));
                    }
                }
            } else {
                failures++;
                assertThat(thrown)
                        .as("%s", fault)
                        .satisfiesAnyOf(
                                failure -> assertThat(failure)
                                        .isInstanceOf(JobException.class)
                                        .rootCause()
                                        .isSameAs(fault.thrown()),
                                atSubmission -> assertThat(atSubmission)
                                        .isNotInstanceOf(IOException.class)
                                        .isSameAs(fault.thrown()));
                assertThat(names("")).as("%s", fault).containsExactly("in");
            }
            if (!fault.hasStruck()) {
                break;
            }
        }
        assertThat(failures).isGreaterThan(80);
    }

    @ParameterizedTest
    @CsvSource({
        "seen-m-00000, delete",
        "seen-m-00001, delete",
        "seen-m-00001, cut",
        "m-00000, delete",
    })
    void aMapTasksNamedOutputThatIsLostFailsTheJob(String name, String damage) throws IOException {
        Job job = notingLines()
                .reduce((word, counts, out) -> {
                    try (Stream<Path> files = Files.walk(dir)) {
                        for (Path staged :
                                files.filter(file -> file.endsWith(name)).toList()) {
                            FileStore.local().delete(staged.toString());
                            if (damage.equals("cut")) {
                                Files.writeString(staged, "c");
                            }
                        }
                    }
                })
                .writing(out())
                .alsoWriting(SEEN);

        assertThatThrownBy(() -> run(job)).isInstanceOf(JobException.class).hasMessageContaining(name);
        assertThat(names("")).containsExactly("in");
    }

    /** Returns a store with one input, whose renames to {@code target} are followed by {@code mishap}, or preceded. */
    private static MemoryStore storeWhere(String target, boolean before, ThrowingConsumer<MemoryStore> mishap) {
        return new MemoryStore() {
            @Override
            public synchronized void rename(String from, String to) throws IOException {
                if (before && to.equals(target)) {
                    mishap.accept(this);
                }
                super.rename(from, to);
                if (!before && to.equals(target)) {
                    mishap.accept(this);
                }
            }
        }.put("in", "a");
    }

    @Test
    void aRenameThatLosesAFileInSilenceFailsTheJob() {
        MemoryStore store = storeWhere("out", false, files -> files.delete("out/part-m-00000"));

        assertThatThrownBy(LocalRunner.submit(words("in").writing(TextOutput.to("out")), store)::await)
                .hasMessageContaining("out/part-m-00000 was written, but is missing");
        assertThat(store.paths()).containsExactly("in");
    }

    @ParameterizedTest
    @ValueSource(strings = {"theirs", "_SUCCESS", ".ringsort-job-1"})
    void anOutputThatWinsTheRaceForTheNameIsLeftAlone(String name) {
        MemoryStore store = storeWhere(
                "out", true, files -> files.put("out/part-m-00000", "kept").put("out/" + name, ""));

        assertThatThrownBy(LocalRunner.submit(words("in").writing(TextOutput.to("out")), store)::await)
                .hasCauseInstanceOf(FileAlreadyExistsException.class);
        assertThat(store.paths()).containsExactlyInAnyOrder("in", "out", "out/part-m-00000", "out/" + name);
        assertThat(store.text("out/part-m-00000")).isEqualTo("kept");
    }

    @Test
    void anOutputThatAppearsMeanwhileIsLeftAlone() throws IOException {
        Job job = words(write("in", "a"))
                .reduce((word, counts, out) -> write("out/theirs", "kept"))
                .writing(out());

        assertThatThrownBy(() -> run(job)).hasMessageContaining("already exists");
        assertThat(names("out")).containsExactly("theirs");
    }

    @Test
    void aDeviceOrABrokenLinkIsNotTakenForAnEmptyFile() throws IOException {
        Files.createDirectory(dir.resolve("in"));
        Files.createSymbolicLink(dir.resolve("in/link"), dir.resolve("gone"));

        assertThatThrownBy(() -> run(wordCount("/dev/null"))).hasMessageContaining("not a regular file");
        assertThatThrownBy(() -> run(wordCount(path("in")))).hasMessageContaining("link does not exist");
    }

    @Test
    void theNextJobRemovesWhatAKilledOneStagedButNotWhatALiveOneHas() throws Exception {
        String in = write("in", "a");
        Process child =
                ChildJvm.with("-Xmx64m").command(Stuck.class, in, path("stuck")).start();
        try {
            assertThat(child.inputReader().readLine()).isEqualTo("mapping");
            run(wordCount(in));
            assertThat(names("")).filteredOn(name -> name.startsWith(".")).hasSize(2);
        } finally {
            child.destroyForcibly().waitFor();
        }

        run(words(in).writing(TextOutput.to(path("stuck"))));

        assertThat(names("")).containsExactly("in", "out", "stuck");
    }

    static final class Stuck {
        public static void main(String[] args) {
            LocalRunner.run(Job.reading(TextInput.of(args[0]))
                    .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> {
                        System.out.println("mapping");
                        System.in.read();
                    })
                    .writing(TextOutput.to(args[1])));
        }
    }
}
