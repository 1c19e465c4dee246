package io.ringsort.mapreduce.usage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.InputFormat;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.OutputContext;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.RecordReader;
import io.ringsort.mapreduce.RecordWriter;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.TaskContext;
import io.ringsort.mapreduce.TextInput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsersFormatsTest extends JobFixture {
    private final List<String> events = new CopyOnWriteArrayList<>();

    /** Reads each file as one record, and leaves its stream open. */
    private record WholeFiles(InputFiles files) implements InputFormat<String, String> {
        @Override
        public List<Split> splits(JobContext job) throws IOException {
            return files.whole().splits(job);
        }

        @Override
        public RecordReader<String, String> open(Split.Range range, TaskContext task) throws IOException {
            String contents = new String(task.files().open(range.file(), 0).readAllBytes(), UTF_8);
            return new RecordReader<>() {
                private int calls;

                @Override
                public boolean next() {
                    return calls++ == 0;
                }

                @Override
                public String key() {
                    return range.file().substring(range.file().lastIndexOf('/') + 1);
                }

                @Override
                public String value() {
                    return contents;
                }

                @Override
                public long offset() {
                    return 0;
                }
            };
        }
    }

    /** Writes each record to a file named by its key, and a manifest of them at commit. */
    private final class FilePerKey implements OutputFormat<String, String> {
        private final String failIn;

        FilePerKey(String failIn) {
            this.failIn = failIn;
        }

        private void note(String event) throws IOException {
            events.add(event);
            if (event.equals(failIn)) {
                throw new IOException("no " + event);
            }
        }

        @Override
        public String directory() {
            return path("out");
        }

        @Override
        public void validate(JobContext job) throws IOException {
            note("validate");
        }

        @Override
        public RecordWriter<String, String> open(OutputContext task) throws IOException {
            note("open");
            return new RecordWriter<>() {
                @Override
                public void write(String key, String value) throws IOException {
                    task.create("keys/" + key).write(value.getBytes(UTF_8));
                    note("write");
                }

                @Override
                public void close() throws IOException {
                    note("close");
                }

                @Override
                public void commit() throws IOException {
                    note("commit-task");
                }

                @Override
                public void abort() throws IOException {
                    note("abort-task");
                }
            };
        }

        @Override
        public void commit(JobContext job, String staged) throws IOException {
            try (OutputStream out = job.files().create(staged + "/MANIFEST")) {
                out.write((job.files().list(staged + "/keys").size() + " files").getBytes(UTF_8));
            }
            note("commit");
        }

        @Override
        public void abort(JobContext job) throws IOException {
            note("abort");
        }
    }

    private Job shouting(String failIn, int reducers) {
        return Job.reading(new WholeFiles(InputFiles.of(path("in")).maxSplitBytes(1)))
                .map(Codecs.STRING, Codecs.STRING, (name, text, out) -> out.emit(name, text.toUpperCase(Locale.ROOT)))
                .reduce(Reducer.identity())
                .reducers(reducers)
                .writing(new FilePerKey(failIn));
    }

    @Test
    void formatsReadWholeFilesNameTheirOwnAndTakePartInTheCommit() throws IOException {
        write("in/a", "one\ntwo");
        write("in/b", "three");

        run(shouting("nowhere", 2));

        assertThat(names("out")).containsExactly("MANIFEST", "_SUCCESS", "keys");
        assertThat(List.of(read("out/keys/a"), read("out/keys/b"), read("out/MANIFEST")))
                .containsExactly("ONE\nTWO", "THREE", "2 files");
        assertThat(events)
                .startsWith("validate")
                .endsWith("commit-task", "commit")
                .doesNotContain("abort", "abort-task");
    }

    @ParameterizedTest
    @CsvSource({
        "validate, validate",
        "open, validate open abort",
        "write, validate open write close abort-task abort",
        "close, validate open write close abort-task abort",
        "commit-task, validate open write close commit-task abort-task abort",
        "commit, validate open write close commit-task commit abort"
    })
    void aFormatThatFailsIsToldToAbortAndTheJobCanRunAgain(String failIn, String expected) throws IOException {
        write("in/a", "one");

        assertThatThrownBy(() -> run(shouting(failIn, 1)))
                .isInstanceOf(JobException.class)
                .cause()
                .hasMessage("no " + failIn);

        assertThat(events).containsExactly(expected.split(" "));
        assertThat(names("")).containsExactly("in");
        run(shouting("nowhere", 1));
        assertThat(read("out/keys/a")).isEqualTo("ONE");
    }

    @ParameterizedTest
    @CsvSource({"same, two tasks or outputs wrote a file named same", "../../up, not a plain path"})
    void aFileNameThatClashesOrLeavesTheDirectoryFailsTheJob(String name, String complaint) throws IOException {
        Job job = Job.reading(TextInput.of(write("one", name), write("two", name)))
                .map(Codecs.STRING, Codecs.STRING, (offset, line, out) -> out.emit(line.toString(), ""))
                .writing(new FilePerKey("nowhere"));

        assertThatThrownBy(() -> run(job)).hasMessageContaining(complaint);
        assertThat(names("")).containsExactly("one", "two");
    }
}
