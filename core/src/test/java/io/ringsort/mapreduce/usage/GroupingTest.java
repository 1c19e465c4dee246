package io.ringsort.mapreduce.usage;

import static io.ringsort.codec.Nothing.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.testing.ChildJvm;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Partitioner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupingTest extends JobFixture {
    private static final Comparator<String> BY_INITIAL = Comparator.comparing(key -> key.charAt(0));
    private static final RawComparator BY_INITIAL_RAW = (left, right) -> left.getByte(1) - right.getByte(1);

    private Job.Mapped<String, Long> keysWithOffsets(String keys) throws IOException {
        return Job.reading(TextInput.of(write("in", keys)).delimiter(" "))
                .map(Codecs.STRING, Codecs.LONG, (offset, key, out) -> out.emit(key.toString(), offset));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "unset    | unset   | a1[a1@9] a2[a2@3, a2@12] b1[b1@6] b2[b2@0]",
                "reversed | unset   | b2[b2@0] b1[b1@6] a2[a2@3, a2@12] a1[a1@9]",
                "initial  | unset   | a2[a2@3, a1@9, a2@12] b2[b2@0, b1@6]",
                "unset    | initial | a1[a1@9, a2@3, a2@12] b1[b1@6, b2@0]",
                "reversed | initial | b2[b2@0, b1@6] a2[a2@3, a2@12, a1@9]"
            })
    void sortAndGroupingOrdersAreIndependent(String sort, String grouping, String expected) throws IOException {
        for (boolean raw : new boolean[] {false, true}) {
            Job.Mapped<String, Long> job = keysWithOffsets("b2 a2 b1 a1 a2");
            if (sort.equals("reversed")) {
                job = raw
                        ? job.rawSortComparator(RawComparators.TEXT.reversed())
                        : job.sortComparator(Comparator.reverseOrder());
            } else if (sort.equals("initial")) {
                job = raw ? job.rawSortComparator(BY_INITIAL_RAW) : job.sortComparator(BY_INITIAL);
            }
            if (grouping.equals("initial")) {
                job = raw ? job.rawGroupingComparator(BY_INITIAL_RAW) : job.groupingComparator(BY_INITIAL);
            }

            run(job.reduce((first, offsets, out) -> out.emit(
                            first,
                            offsets.stream()
                                    .map(offset -> offsets.key() + "@" + offset)
                                    .toList()))
                    .writing(TextOutput.to(path("out" + raw)).separator("")));

            assertThat(String.join(" ", lines("out" + raw))).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 15, 300})
    void groupsThatTheSortDoesNotKeepTogetherFailTheJob(int users) throws IOException {
        String clicks = IntStream.range(0, 4 * users)
                .mapToObj(time -> (10_000 + time) + "u" + time % users)
                .collect(Collectors.joining(" "));
        Job job = keysWithOffsets(clicks)
                .groupingComparator(Comparator.comparing(click -> click.substring(5)))
                .reduce(Reducer.identity())
                .writing(out());

        assertThatThrownBy(() -> run(job))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("reduced before", "sort first by", "groupBy");
    }

    @Test
    void lookingAheadDoesNotChangeTheCurrentKey() throws IOException {
        run(keysWithOffsets("a1 a2 a3 b1 c1 c2")
                .groupingComparator(BY_INITIAL)
                .reduce((first, values, out) -> {
                    StringBuilder seen = new StringBuilder(values.key());
                    for (Iterator<Long> rest = values.iterator(); rest.hasNext(); ) {
                        rest.next();
                        seen.append(rest.hasNext() ? " " : " last ").append(values.key());
                    }
                    out.emit(NOTHING, seen);
                })
                .writing(out()));

        assertThat(lines("out")).containsExactly("a1 a1 a2 last a3", "b1 last b1", "c1 c1 last c2");
    }

    @Test
    void theIdentityReducerKeepsEachRecordsOwnKey() throws IOException {
        run(words(write("in", "b2 a2 a1"))
                .rawGroupingComparator(BY_INITIAL_RAW)
                .reduce(Reducer.identity())
                .writing(out()));

        assertThat(lines("out")).containsExactly("a1\t1", "a2\t1", "b2\t1");
    }

    @Test
    void valuesAreTheReducersToKeep() throws IOException {
        List<String> words = randomWords(5, 50_000, 50_000);

        run(Job.reading(TextInput.of(write("in", text(words))))
                .map(Codecs.NOTHING, Codecs.TEXT, (offset, line, out) -> out.emit(NOTHING, line))
                .reduce((key, values, out) -> values.stream().toList().forEach(kept -> out.emit(key, kept)))
                .writing(out()));

        assertThat(lines("out")).isEqualTo(words);
    }

    record Visit(String site, long time) {}

    @Test
    void aSecondarySortOnARecordKeyStaysOnTheRadixPath() throws IOException {
        Random random = new Random(6);
        List<Visit> visits = Stream.generate(() -> new Visit("site" + random.nextInt(500), random.nextInt()))
                .limit(60_000)
                .toList();
        Job job = Job.reading(TextInput.of(write(
                                "in",
                                text(visits.stream()
                                        .map(v -> v.site() + " " + v.time())
                                        .toList())))
                        .asKeyValues(" "))
                .map(
                        Codecs.ofRecord(Visit.class, "site", "-time"),
                        Codecs.NOTHING,
                        (site, time, out) ->
                                out.emit(new Visit(site.toString(), Long.parseLong(time.toString())), NOTHING))
                .partitioner(Partitioner.byHashOf(Codecs.STRING, Visit::site))
                .rawGroupingComparator(RawComparators.TEXT)
                .reduce((latest, values, out) -> out.emit(
                        latest.site(),
                        values.stream()
                                .limit(3)
                                .map(none -> values.key().time())
                                .toList()))
                .reducers(4)
                .writing(out());

        JobResult result = run(job);

        List<String> expected = new ArrayList<>();
        visits.stream()
                .collect(Collectors.groupingBy(Visit::site))
                .forEach((site, own) -> expected.add(site + "\t"
                        + own.stream()
                                .map(Visit::time)
                                .sorted(Comparator.reverseOrder())
                                .limit(3)
                                .toList()));
        assertThat(lines("out")).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(result.counters().get(StandardCounter.REDUCE_INPUT_RECORDS)).isEqualTo(60_000);
        assertThat(result.statistics().orElseThrow().advice()).noneMatch(advice -> advice.contains("radix"));
    }

    @Test
    void oneGroupOfFiftyMillionValuesFitsASmallHeap() throws Exception {
        ChildJvm.with("-Xmx64m").run(HugeGroup.class, write("in", "go"), path("out"));

        assertThat(lines("out")).containsExactly("0\t1", "1\t1", "2\t50000000", "3\t1");
    }

    /** Two huge groups: the reducer reads only the first value of one, and every value of the other. */
    static final class HugeGroup {
        public static void main(String[] args) {
            LocalRunner.run(Job.reading(TextInput.of(args[0]))
                    .map(Codecs.BYTE, Codecs.NOTHING, (offset, line, out) -> {
                        int[] sizes = {1, 5_000_000, 50_000_000, 1};
                        for (byte key = 0; key < sizes.length; key++) {
                            for (int i = 0; i < sizes[key]; i++) {
                                out.emit(key, NOTHING);
                            }
                        }
                    })
                    .reduce((key, values, out) -> out.emit(
                            key,
                            values.stream().limit(key == 2 ? Long.MAX_VALUE : 1).count()))
                    .writing(TextOutput.to(args[1])));
        }
    }
}
