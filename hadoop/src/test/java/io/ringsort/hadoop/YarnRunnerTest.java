package io.ringsort.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.buffer.SettingException;
import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Nothing;
import io.ringsort.codec.SortOrder;
import io.ringsort.codec.Text;
import io.ringsort.hadoop.examples.ThreeJobs;
import io.ringsort.hadoop.examples.WordCount;
import io.ringsort.mapreduce.DividedOutput;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ringsort's jobs on Hadoop's tasks and shuffle, under its local runner, are judged by our own local runner. */
class YarnRunnerTest {
    /** Hadoop's configuration would expand the first part, and cannot store the second. */
    private static final String AWKWARD = "${user.name} \u0001,\u4e2d";

    @TempDir
    Path directory;

    private Configuration cluster;
    private String input;

    /** The user's own exception. */
    static final class Bug extends RuntimeException {
        private static final long serialVersionUID = 1;

        @SuppressWarnings("unused")
        private final Object luggage;

        Bug(Object luggage) {
            super("the user's bug");
            this.luggage = luggage;
        }
    }

    record Caseless(String text) implements Comparable<Caseless> {
        @Override
        public int compareTo(Caseless other) {
            return text.compareToIgnoreCase(other.text);
        }
    }

    /** Takes a kind of job, an input, an output and a separator. */
    public static final class Kinds implements JobDefinition {
        @Override
        public List<Job> jobs(List<String> arguments) {
            Job.Reading<Long, Text> lines =
                    Job.reading(TextInput.of(InputFiles.of(arguments.get(1)).maxSplitBytes(400_000)));
            Job.Mapped<Text, Long> words = lines.map(
                    Codecs.TEXT, Codecs.LONG, (at, line, out) -> line.forEachToken(word -> out.emit(word, 1L)));
            TextOutput output = TextOutput.to(arguments.get(2)).separator(arguments.get(3));
            Reducer<Text, Long, Text, Long> sum = Reducer.folding(Long::sum);
            NamedOutput<Text, Long> empty = NamedOutput.of("empty", TextOutput::to);
            return List.of(
                    switch (arguments.get(0)) {
                        case "combiner" ->
                            words.combine(sum).reduce(sum).reducers(3).writing(output);
                        case "total order" ->
                            words.totalOrder().reduce(sum).reducers(3).writing(output);
                        case "comparator" ->
                            words.sortComparator(Comparator.<Text>reverseOrder())
                                    .reduce(sum)
                                    .writing(output);
                        case "group by" ->
                            words.groupBy(Text::length).reduce(sum).reducers(3).writing(output);
                        case "sort key" ->
                            words.sortComparator(SortOrder.by(Text::length))
                                    .<Integer, Long>reduce((word, ones, out) -> out.emit(
                                            word.length(), ones.stream().count()))
                                    .reducers(3)
                                    .writing(output);
                        case "comparator on several reducers" ->
                            words.sortComparator((left, right) -> left.length() - right.length())
                                    .reduce(sum)
                                    .reducers(3)
                                    .writing(output);
                        case "compareTo" ->
                            lines.map(
                                            Codecs.ofRecord(Caseless.class),
                                            Codecs.LONG,
                                            (at, line, out) -> out.emit(new Caseless(line.toString()), 1L))
                                    .reduce(Reducer.folding(Long::sum))
                                    .reducers(3)
                                    .writing(output);
                        case "divided" ->
                            words.reduce(sum).reducers(2).writing(DividedOutput.of(output, (word, n) -> "n=" + n % 40));
                        case "no values" ->
                            lines.map(Codecs.TEXT, Codecs.NOTHING, (at, line, out) -> out.emit(line, Nothing.NOTHING))
                                    .reduce(Reducer.identity())
                                    .writing(output)
                                    .settings(SortSettings.defaults()
                                            .compress(true)
                                            .encrypt(true));
                        case "named output" ->
                            lines.map(Codecs.TEXT, Codecs.LONG, (at, line, out) -> {
                                        if (line.length() == 0) {
                                            out.emit(empty, Text.of(out.file()), at);
                                        }
                                        out.emit(line, 1L);
                                    })
                                    .reduce(sum)
                                    .writing(output)
                                    .alsoWriting(empty);
                        default -> failing(arguments.get(0), lines, words, output);
                    });
        }

        private static Job failing(
                String kind, Job.Reading<Long, Text> lines, Job.Mapped<Text, Long> words, TextOutput output) {
            return switch (kind) {
                case "changing input" ->
                    lines.map(
                                    Codecs.TEXT,
                                    Codecs.LONG,
                                    (at, line, out) -> Files.writeString(Path.of(out.file()), "another, longer text"))
                            .writing(output);
                case "failing mapper" ->
                    lines.map(Codecs.TEXT, Codecs.LONG, (at, line, out) -> fail(1))
                            .writing(output);
                case "failing reducer" ->
                    words.<Text, Long>reduce((word, ones, out) -> fail("luggage"))
                            .writing(output);
                case "failing combiner" ->
                    words.combine((Reducer<Text, Long, Text, Long>) (word, ones, out) -> fail(List.of(1)))
                            .reduce(Reducer.folding(Long::sum))
                            .writing(output);
                case "unserializable failure" ->
                    lines.map(Codecs.TEXT, Codecs.LONG, (at, line, out) -> fail(new Object()))
                            .writing(output);
                default -> throw new IllegalArgumentException(kind);
            };
        }

        private static void fail(Object luggage) {
            throw new Bug(luggage);
        }
    }

    @BeforeEach
    void configure() throws IOException {
        cluster = HadoopJobs.local(directory.resolve("scratch"));
        cluster.setInt(MRJobConfig.IO_SORT_MB, 1);
        input = Corpus.words(directory.resolve("data/text/words"), 20_000).toString();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "combiner",
                "total order",
                "comparator",
                "no values",
                "named output",
                "group by",
                "sort key",
                "compareTo",
                "divided"
            })
    void givesTheFilesAndCountersOfALocalRun(String kind) throws IOException {
        assertSameResults(
                LocalRunner.run(new Kinds(), kind, input, directory + "/local", AWKWARD),
                YarnRunner.run(cluster, Kinds.class, kind, input, directory + "/yarn", AWKWARD));
    }

    @Test
    void runsAChainWithAFoldASecondarySortAndACacheFile() throws IOException {
        Corpus.tables(directory.resolve("data"));
        List<JobResult> results = YarnRunner.run(cluster, ThreeJobs.class, directory + "/data", directory + "/yarn");
        assertSameResults(LocalRunner.run(new ThreeJobs(), directory + "/data", directory + "/local"), results);
        assertThat(results.get(0).counters().get(StandardCounter.COMBINE_INPUT_RECORDS))
                .isPositive();
    }

    @Test
    void aComparatorThatCannotPartitionIsRefused() {
        assertThatThrownBy(() -> YarnRunner.submit(
                        cluster, Kinds.class, 0, "comparator on several reducers", input, directory + "/yarn", " "))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("groupBy", "totalOrder", "partitioner");
    }

    /** Each word between the bars is a file, and so a map task. */
    @ParameterizedTest
    @ValueSource(strings = {"a\nA", "aa|aA|Aa|AA"})
    void keysThatTieButHashApartFailTheJob(String files) throws IOException {
        Path words = Files.createDirectory(directory.resolve("words"));
        String[] texts = files.split("\\|");
        for (int i = 0; i < texts.length; i++) {
            Files.writeString(words.resolve("file" + i), texts[i]);
        }

        assertThatThrownBy(() ->
                        YarnRunner.run(cluster, Kinds.class, "compareTo", words.toString(), directory + "/yarn", " "))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("different hashes");
        assertThat(directory.resolve("yarn")).doesNotExist();
    }

    @Test
    void anInputThatChangesFailsTheJob() throws IOException {
        String book = Files.writeString(directory.resolve("book"), "to be\n").toString();

        assertThatThrownBy(() -> YarnRunner.run(cluster, Kinds.class, "changing input", book, directory + "/yarn", " "))
                .isInstanceOf(JobException.class)
                .hasMessageContaining(book + ": the file has been written anew");
    }

    @Test
    void anEmptyInputGivesEmptyParts() throws IOException {
        Path nothing = Files.createDirectory(directory.resolve("nothing"));
        assertThat(WordCount.distinctWords(cluster, nothing.toString(), directory + "/yarn"))
                .isZero();
        assertThat(contents(directory.resolve("yarn")))
                .isEqualTo(Map.of("_SUCCESS", "", "part-r-00000", "", "part-r-00001", ""));
    }

    @Test
    void theExampleCountsDistinctWords() throws IOException {
        Path book = Files.writeString(directory.resolve("book"), "to be\r\nor not to be");
        assertThat(WordCount.distinctWords(cluster, book.toString(), directory + "/yarn"))
                .isEqualTo(4);
    }

    @Test
    void theJobsOwnSettingsWinOverTheClusters() throws IOException {
        cluster.set("ringsort.compress", "zip");
        assertThatThrownBy(() -> YarnRunner.run(cluster, Kinds.class, "comparator", input, directory + "/yarn", " "))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("ringsort.compress=zip");
        YarnRunner.run(cluster, Kinds.class, "no values", input, directory + "/yarn", " ");
        assertThat(directory.resolve("yarn/_SUCCESS")).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"failing mapper", "failing reducer", "failing combiner", "unserializable failure"})
    void aFailureComesBackAsItDoesLocallyAndLeavesNothing(String kind) throws IOException {
        String book = Files.writeString(directory.resolve("book"), "to be\n").toString();
        Path output = Files.createDirectory(directory.resolve("results")).resolve("out");
        Throwable local = catchThrowable(() -> LocalRunner.run(new Kinds(), kind, book, output.toString(), " "));
        Throwable remote =
                catchThrowable(() -> YarnRunner.run(cluster, Kinds.class, kind, book, output.toString(), " "));

        assertThat(remote).isInstanceOf(JobException.class).hasMessageContaining("the user's bug");
        if (!kind.contains("combiner")) { // which the two runners call at different points of a task
            assertThat(remote).hasMessage(local.getMessage());
        }
        if (kind.startsWith("failing")) {
            assertThat(remote).hasCauseInstanceOf(Bug.class);
        }
        assertThat(output.getParent()).isEmptyDirectory();
        assertThat(filesUnder(directory.resolve("scratch/staging").toFile()))
                .noneMatch(file -> file.getName().contains("ringsort-mailbox"));
    }

    /** Hadoop's local runner is still deleting its own files, which would fail a walk. */
    private static Stream<File> filesUnder(File parent) {
        return Stream.ofNullable(parent.listFiles())
                .flatMap(Stream::of)
                .flatMap(child -> Stream.concat(Stream.of(child), filesUnder(child)));
    }

    @Test
    void aMissingInputOrAnExistingOutputIsRefusedByName() throws IOException {
        assertThatThrownBy(() -> YarnRunner.submit(cluster, WordCount.class, 0, directory + "/no", directory + "/out"))
                .isInstanceOf(JobException.class)
                .hasMessageContaining(directory + "/no does not exist");
        assertThatThrownBy(() -> YarnRunner.submit(cluster, WordCount.class, 1, input, directory + "/out"))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("no job at index 1");

        Files.createDirectories(directory.resolve("yarn/joined"));
        assertThatThrownBy(() -> YarnRunner.run(cluster, ThreeJobs.class, directory + "/data", directory + "/yarn"))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("yarn/joined already exists");
        assertThat(directory.resolve("yarn/counts")).doesNotExist();
    }

    private void assertSameResults(List<JobResult> local, List<JobResult> onHadoop) throws IOException {
        Map<String, String> expected = contents(directory.resolve("local"));
        Map<String, String> actual = contents(directory.resolve("yarn"));
        assertThat(actual.keySet()).isEqualTo(expected.keySet());
        expected.forEach((name, text) ->
                assertThat(text.equals(actual.get(name))).as(name).isTrue());
        assertThat(onHadoop.stream().map(YarnRunnerTest::steadyCounts))
                .isEqualTo(local.stream().map(YarnRunnerTest::steadyCounts).toList());
    }

    private static Map<String, Long> steadyCounts(JobResult result) {
        Map<String, Long> counts = new TreeMap<>();
        result.counters().asMap().forEach((group, names) -> names.forEach((name, n) -> counts.put(group + name, n)));
        if (result.counters().get(StandardCounter.COMBINE_INPUT_RECORDS) > 0) {
            counts.keySet().removeIf(name -> name.matches(".*(COMBINE_.*|REDUCE_INPUT_RECORDS)"));
        }
        counts.keySet().removeIf(name -> name.matches(".*(SPILLED_RECORDS|BYTES_READ)"));
        return counts;
    }

    /** Leaves out the checksum files of Hadoop's local file system. */
    private static Map<String, String> contents(Path root) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (!file.toString().endsWith(".crc")) {
                    contents.put(root.relativize(file).toString(), Files.readString(file));
                }
            }
        }
        return contents;
    }
}
