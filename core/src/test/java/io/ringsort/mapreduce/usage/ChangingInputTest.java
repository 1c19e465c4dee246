package io.ringsort.mapreduce.usage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.codec.Codecs;
import io.ringsort.codec.Nothing;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.CacheFile;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.FixedLengthInput;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.InputFormat;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.RecordInput;
import io.ringsort.mapreduce.RecordOutput;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A file that changes under a job fails it, unless the file has only grown. */
class ChangingInputTest extends JobFixture {
    private static final int RECORDS = 40_000;

    enum Format {
        TEXT,
        KEY_VALUES,
        GZIP,
        FIXED_LENGTH,
        RECORDS,
        CACHE_FILE
    }

    enum Change {
        CUT,
        RENAMED_OVER,
        RENAMED_OVER_BY_A_LONGER,
        REWRITTEN_LONGER,
        EDITED_IN_THE_MIDDLE,
        DELETED
    }

    @FunctionalInterface
    private interface Mishap {
        void strike() throws IOException;
    }

    private static List<String> numbers(int first, int count) {
        return IntStream.range(first, first + count)
                .mapToObj(n -> Integer.toString(1_000_000 + n))
                .toList();
    }

    private byte[] contents(Format format, List<String> lines) throws IOException {
        if (format != Format.GZIP && format != Format.RECORDS) {
            return text(lines).getBytes(UTF_8);
        }
        Job.Mapped<Text, Long> copy = words(write("source", text(lines)));
        run(
                format == Format.GZIP
                        ? copy.writing(TextOutput.to(path("made")).gzip())
                        : copy.writing(RecordOutput.to(path("made"), Codecs.TEXT, Codecs.LONG)));
        byte[] bytes =
                Files.readAllBytes(dir.resolve("made").resolve(names("made").get(1)));
        FileStore.local().delete(path("made"));
        return bytes;
    }

    private Path input(Format format) throws IOException {
        Path file = Path.of(write(format == Format.GZIP ? "in.gz" : "in", contents(format, numbers(0, RECORDS))));
        return Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }

    /** Runs a job that counts the records of {@code file}, with a mishap at its first record. */
    private void count(Format format, Path file, Mishap mishap) throws IOException {
        InputFiles files = InputFiles.of(file.toString()).maxSplitBytes(100_000);
        CacheFile<List<Text>> cached = CacheFile.ofLines(file.toString(), ArrayList::new, List::add);
        InputFormat<?, ?> input = switch (format) {
            case TEXT, GZIP -> TextInput.of(files);
            case KEY_VALUES -> TextInput.of(files).asKeyValues("\t");
            case FIXED_LENGTH -> FixedLengthInput.of(8, files);
            case RECORDS -> RecordInput.of(files, Codecs.TEXT, Codecs.LONG);
            case CACHE_FILE -> TextInput.of(write("one line", "go"));
        };
        AtomicBoolean struck = new AtomicBoolean();
        Job job = Job.reading(input)
                .map(Codecs.NOTHING, Codecs.INT, (key, value, out) -> {
                    if (!struck.getAndSet(true)) {
                        mishap.strike();
                    }
                    out.emit(
                            Nothing.NOTHING,
                            format == Format.CACHE_FILE ? out.cached(cached).size() : 1);
                })
                .reduce(Reducer.folding(Integer::sum))
                .writing(out());
        run(format == Format.CACHE_FILE ? job.caching(cached) : job);
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatChangesFailsTheJob(Format format) throws IOException {
        byte[] longer = contents(format, numbers(7, 2 * RECORDS));
        for (Change change : Change.values()) {
            Path file = input(format);
            byte[] old = Files.readAllBytes(file);
            byte[] edited = old.clone();
            edited[old.length / 2] ^= 1;
            Mishap mishap = switch (change) {
                case CUT -> () -> Files.write(file, Arrays.copyOf(old, old.length / 32 * 8));
                case RENAMED_OVER -> () -> renameOver(file, edited);
                case RENAMED_OVER_BY_A_LONGER -> () -> renameOver(file, Arrays.copyOf(edited, old.length + 8));
                case REWRITTEN_LONGER -> () -> Files.write(file, longer, StandardOpenOption.WRITE);
                case EDITED_IN_THE_MIDDLE -> () -> Files.write(file, edited, StandardOpenOption.WRITE);
                case DELETED -> () -> Files.delete(file);
            };

            assertThatThrownBy(() -> count(format, file, mishap), "%s", change)
                    .isInstanceOf(JobException.class)
                    .hasMessageContaining(file.toString());
            assertThat(dir.resolve("out")).doesNotExist();
        }
    }

    private void renameOver(Path file, byte[] bytes) throws IOException {
        Path other = Files.setLastModifiedTime(Path.of(write("other", bytes)), Files.getLastModifiedTime(file));
        Files.move(other, file, StandardCopyOption.ATOMIC_MOVE);
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatGrowsIsReadToItsListedLength(Format format) throws IOException {
        byte[] more = contents(format, numbers(RECORDS, 100));
        Path file = input(format);

        count(format, file, () -> Files.write(file, more, StandardOpenOption.APPEND));

        assertThat(lines("out")).containsExactly(Integer.toString(RECORDS));
    }

    @Test
    void aStoreThatTellsOnlyLengthsIsJudgedByAFilesEnds() {
        MemoryStore store = new MemoryStore().put("in", "a\nb\n");
        Job job = Job.reading(TextInput.of("in"))
                .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> store.put("in", "c\nd\ne\n"))
                .writing(TextOutput.to("out"));

        assertThatThrownBy(LocalRunner.submit(job, store)::await)
                .hasMessageContaining("in in: the file has been written anew");
    }

    @Test
    void splitsReadLittleBeyondTheirEnds() throws IOException {
        String in = write("in", text(numbers(0, 150_000)));

        JobResult result = run(Job.reading(TextInput.of(InputFiles.of(in).maxSplitBytes(300_000)))
                .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> {})
                .writing(out()));

        assertThat(result.counters().get(StandardCounter.BYTES_READ)).isBetween(1_200_000L, 1_204_000L);
    }
}
