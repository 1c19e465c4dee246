package io.ringsort.mapreduce.usage;

import static io.ringsort.codec.Nothing.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.Counters;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShuffleTest extends JobFixture {
    private static final Reducer<String, String, String, String> JOINING =
            (key, values, out) -> out.emit(key, values.stream().collect(Collectors.joining(",")));

    enum Combining {
        NONE,
        FOLD,
        REDUCER
    }

    /** Joining strings is associative but not commutative, so any record out of order shows. */
    @ParameterizedTest
    @EnumSource
    void givesTheSameRecordsAtAnyMemorySplitSizeAndThreadCount(Combining combining) throws IOException {
        SortedMap<String, List<String>> expected = new TreeMap<>();
        for (String file : List.of("a", "b", "c")) {
            List<String> words = randomWords(file.hashCode(), file.equals("b") ? 150_000 : 20_000, 5_000);
            write("in/" + file, text(words));
            long offset = 0;
            for (String word : words) {
                expected.computeIfAbsent(word, unseen -> new ArrayList<>()).add(file + offset);
                offset += word.length() + 1;
            }
        }
        List<String> oracle = new ArrayList<>();
        expected.forEach((word, places) -> oracle.add(word + "\t" + String.join(",", places)));

        Random random = new Random(combining.name().hashCode());
        for (int round = 0; round < (Boolean.getBoolean("sweeps") ? 8 : 3); round++) {
            InputFiles files = InputFiles.of(path("in")).maxSplitBytes(5_000L << random.nextInt(10));
            Job.Mapped<String, String> mapped = Job.reading(
                            TextInput.of(random.nextBoolean() ? files : files.combined()))
                    .map(
                            Codecs.STRING,
                            Codecs.STRING,
                            (offset, line, out) -> out.emit(
                                    line.toString(),
                                    out.file().substring(out.file().length() - 1) + offset));
            mapped = switch (combining) {
                case NONE -> mapped;
                case FOLD -> mapped.combine((left, right) -> left + "," + right);
                case REDUCER -> mapped.combine(JOINING);
            };
            SortSettings settings = settings()
                    .sortMb(random.nextInt(4) == 0 ? 64 : 1)
                    .sortFactor(2 + random.nextInt(4))
                    .compress(random.nextBoolean())
                    .threads(1 + round % 4);
            Job job = mapped.totalOrder()
                    .reduce(JOINING)
                    .reducers(1 + round % 3)
                    .writing(TextOutput.to(path("out" + round)));

            Counters counters = LocalRunner.run(job.settings(settings)).counters();

            assertThat(lines("out" + round)).as("round %d, %s", round, settings).isEqualTo(oracle);
            assertThat(counters.get(StandardCounter.COMBINE_INPUT_RECORDS) > 0).isEqualTo(combining != Combining.NONE);
        }
    }

    @Test
    void hashesKeysToTheFilesThatHadoopWould() throws IOException {
        // Hadoop's hashes are 128 for a, 129 for b, 130 for c and -1017 for e acute.
        run(words(write("in", "c a é b a"))
                .reduce(Reducer.folding(Long::sum))
                .reducers(5)
                .writing(out()));

        assertThat(names("out"))
                .containsExactly(
                        "_SUCCESS", "part-r-00000", "part-r-00001", "part-r-00002", "part-r-00003", "part-r-00004");
        assertThat(read("out/part-r-00000")).isEqualTo("c\t1\n");
        assertThat(read("out/part-r-00001")).isEqualTo("é\t1\n");
        assertThat(read("out/part-r-00002")).isEmpty();
        assertThat(read("out/part-r-00003")).isEqualTo("a\t2\n");
        assertThat(read("out/part-r-00004")).isEqualTo("b\t1\n");
    }

    @Test
    void countsWhatHadoopCounts() throws IOException {
        Job job = words(write("one", "a b a\n"), write("two", "b c\n\n"))
                .combine(Reducer.folding(Long::sum))
                .reduce(Reducer.folding(Long::sum))
                .reducers(2)
                .writing(out());

        JobResult result = run(job.named("count"));

        assertThat(result.name()).isEqualTo("count");
        assertThat(result.statistics().orElseThrow().records()).isEqualTo(5);
        assertThat(result.counters().asMap().get(StandardCounter.class.getName()))
                .containsAllEntriesOf(Map.of(
                        "TOTAL_LAUNCHED_MAPS", 2L,
                        "BYTES_READ", 11L,
                        "MAP_INPUT_RECORDS", 3L,
                        "MAP_OUTPUT_RECORDS", 5L,
                        "MAP_OUTPUT_BYTES", 50L,
                        "COMBINE_INPUT_RECORDS", 5L,
                        "COMBINE_OUTPUT_RECORDS", 4L,
                        "SPILLED_RECORDS", 0L))
                .containsAllEntriesOf(Map.of(
                        "TOTAL_LAUNCHED_REDUCES", 2L,
                        "REDUCE_INPUT_GROUPS", 3L,
                        "REDUCE_INPUT_RECORDS", 4L,
                        "REDUCE_OUTPUT_RECORDS", 3L,
                        "BYTES_WRITTEN", 12L));
    }

    @Test
    void oneSmallFileNeverReachesTheTemporaryDisk() throws IOException {
        JobResult result = run(wordCount(write("in", "b a b")));

        assertThat(lines("out")).containsExactly("a\t1", "b\t2");
        assertThat(result.statistics().orElseThrow().peakDiskBytes()).isZero();
    }

    @Test
    void combinesAgainInTheMergeOfAMapsSpills() throws IOException {
        Job job = words(write("in", text(randomWords(1, 300_000, 10))))
                .combine(Reducer.folding(Long::sum))
                .reduce(Reducer.folding(Long::sum))
                .writing(out());

        JobResult result = run(job);

        assertThat(result.statistics().orElseThrow().spills()).isGreaterThan(3);
        assertThat(result.counters().get(StandardCounter.REDUCE_INPUT_RECORDS)).isEqualTo(10);
    }

    @Test
    void refusesACombinerThatChangesKeys() throws IOException {
        Job job = words(write("in", "B a b"))
                .combine((word, counts, out) -> out.emit(Text.of(word.toString().toLowerCase(Locale.ROOT)), 1L))
                .reduce(Reducer.identity())
                .writing(out());

        assertThatThrownBy(() -> run(job))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll(
                        "task m-00000", "at key 'B'", "emitted the key 'b'", "must keep its group's key");
    }

    @Test
    void aCombinerThatEmitsNothingGivesAnEmptyResult() throws IOException {
        run(words(write("in", "B a b"))
                .combine((word, counts, out) -> {})
                .reduce(Reducer.identity())
                .writing(out()));

        assertThat(names("out")).containsExactly("_SUCCESS", "part-r-00000");
        assertThat(lines("out")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void samplingGivesEvenRangesOfSortedAndOfRandomInput(boolean presorted) throws IOException {
        List<String> words = randomWords(2, 100_000, 200_000);
        List<String> sorted = words.stream().sorted().toList();
        List<String> input = presorted ? sorted : words;
        Job job = Job.reading(TextInput.of(
                        write("tiny", text(input.subList(0, 50))), write("big", text(input.subList(50, 100_000)))))
                .map(Codecs.TEXT, Codecs.NOTHING, (offset, line, out) -> {
                    out.counter("mine", "lines").increment();
                    out.emit(line, NOTHING);
                })
                .totalOrder()
                .reduce(Reducer.identity())
                .reducers(5)
                .writing(out());

        assertThat(run(job).counters().get("mine", "lines")).isEqualTo(100_000);

        assertThat(lines("out")).isEqualTo(sorted);
        for (int part = 0; part < 5; part++) {
            assertThat(read("out/part-r-0000" + part).lines().count()).isBetween(16_000L, 24_000L);
        }
    }

    @Test
    void aTotalOrderNeverDividesAGroup() throws IOException {
        List<String> words = randomWords(3, 20_000, 20_000);
        Job job = words(write("in", text(words)))
                .rawSortComparator(RawComparators.TEXT.reversed())
                .groupingComparator(Comparator.comparing(word -> word.toString().charAt(0)))
                .totalOrder()
                .reduce((word, counts, out) ->
                        out.emit(word.toString().charAt(0), counts.stream().count()))
                .reducers(7)
                .writing(out());

        run(job);

        SortedMap<Character, Long> expected = new TreeMap<>(Comparator.reverseOrder());
        words.forEach(word -> expected.merge(word.charAt(0), 1L, Long::sum));
        assertThat(lines("out"))
                .isEqualTo(expected.entrySet().stream()
                        .map(e -> e.getKey() + "\t" + e.getValue())
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "same same same"})
    void aTotalOrderOfTooFewKeysLeavesFilesEmpty(String input) throws IOException {
        run(words(write("in", input))
                .totalOrder()
                .reduce(Reducer.folding(Long::sum))
                .reducers(3)
                .writing(out()));

        assertThat(names("out")).hasSize(4);
        assertThat(lines("out")).isEqualTo(input.isEmpty() ? List.of() : List.of("same\t3"));
    }

    @Test
    void twoThousandReducersEachWriteTheirFile() throws IOException {
        List<String> words = randomWords(4, 30_000, 3_000);

        run(words(write("in", text(words)))
                .reduce(Reducer.folding(Long::sum))
                .reducers(2_000)
                .writing(out()));

        assertThat(names("out")).hasSize(2_001);
        assertThat(lines("out")).hasSize(new HashSet<>(words).size());
    }
}
