package io.ringsort.buffer.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.combine.Reduction;
import io.ringsort.buffer.internal.ring.Ring;
import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.buffer.internal.sort.SegmentSort;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.buffer.testing.Stages;
import io.ringsort.buffer.testing.Stages.Row;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.WordOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A packed segment, sorted and unpacked, is judged by a list sort of what went in. */
class GroupingTest {
    private static final int COUNT = 140_000;
    private static final int FRAME = 500;

    /** Returns how many records were left to sort. The segment starts {@code skippedMb} into a ring of 24 MiB. */
    private static int pack(List<Row> rows, int partitions, int threads, int skippedMb) {
        Trailer trailer = Trailer.of(partitions);
        Reduction reduction = new Reduction(WordOrder.UNSIGNED, null, null);
        Ledger ledger = new Ledger(Stages.meter());
        try (Ring ring = Stages.ring(SortSettings.defaults().sortMb(24));
                WorkerPool workers = Stages.workers(threads)) {
            ring.memory().extend(24 << 20);
            if (skippedMb > 0) {
                ring.claim(skippedMb << 20, 1);
                ring.seal();
                ring.releaseOldest();
            }
            for (int from = 0; from < rows.size(); from += FRAME) {
                ByteSink frame = Stages.frame(rows.subList(from, from + FRAME), trailer);
                ring.fill(ring.claim(frame.length(), FRAME), frame.array(), 0, frame.length());
            }
            Segment packed = new Grouping(reduction, trailer, ledger, workers).pack(ring.seal());
            int left = packed.entries().count();
            List<Row> sorted = Stages.drain(reduction.plain(
                    new SegmentSort(WordOrder.UNSIGNED, partitions, trailer, ring.memory(), workers)
                            .sort(packed)
                            .slice(0, left),
                    ledger));

            assertThat(sorted.equals(Stages.sorted(rows))).isTrue();
            ledger.take(rows.size());
            ledger.handOn(sorted.size());
            ledger.settle("packing");
            return left;
        }
    }

    private static List<Row> rows(int keys, int partitions, IntFunction<String> values) {
        List<Row> rows = new ArrayList<>();
        for (Row row : Stages.rows(keys, COUNT, keys, partitions)) {
            rows.add(new Row(row.partition(), row.key(), values.apply(rows.size())));
        }
        return rows;
    }

    @ParameterizedTest(name = "{0} keys, \"{1}\" changing every {2}")
    @CsvSource({
        "30, '', 1000000, 7000",
        "300, one, 1000000, 3000",
        "300, longer than a word, 20000, 7000",
        "300, x, 700, 12000",
        "300, x, 1, 12000"
    })
    void repeatedKeysAreSortedOnceForManyValues(int keys, String value, int changesEvery, int mostLeft) {
        List<Row> rows = rows(keys, 2, i -> value + "z".repeat(i / changesEvery % 3));

        assertThat(pack(rows, 2, 2, 0)).isLessThanOrEqualTo(mostLeft);
    }

    @ParameterizedTest
    @ValueSource(ints = {19, 20, 21, 22, 23})
    void ringMayWrapAmongTheRecordsOrTheEntries(int skippedMb) {
        assertThat(pack(rows(100, 1, Integer::toString), 1, 1 + skippedMb % 2, skippedMb))
                .isLessThan(COUNT / 5);
    }

    @Test
    void keysThatSeldomRepeatAreLeftAlone() {
        assertThat(pack(rows(1_000_000, 1, i -> "a"), 1, 2, 0)).isEqualTo(COUNT);
    }

    @Test
    void longValuesThatDifferAreLeftAlone() {
        assertThat(pack(rows(100, 1, i -> "the value " + i), 1, 2, 0)).isEqualTo(COUNT);
    }

    @Test
    void packingEndsWhereKeysStopRepeating() {
        List<Row> rows = new ArrayList<>(rows(50, 1, i -> "a").subList(0, COUNT / 2));
        IntStream.range(0, COUNT / 2).forEach(i -> rows.add(new Row(0, "key" + i / 2 % 9000, "the value " + i / 2)));

        assertThat(pack(rows, 1, 1, 0)).isBetween(COUNT / 4, COUNT / 2 + 4000);
    }

    /** A pair of records with no trailer and a key of two bytes packs into just as many. */
    @Test
    void recordsThatSaveNothingStillFit() {
        List<Row> rows = IntStream.range(0, COUNT)
                .mapToObj(i -> new Row(0, "" + (char) (i / 2 % 256) + (char) (i / 512 % 256), i % 4 == 0 ? "a" : ""))
                .toList();

        assertThat(pack(rows, 1, 1, 0)).isLessThan(COUNT);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void anyLengthsOfKeysAndValuesComeBack(int seed) {
        Random random = new Random(seed);
        List<Integer> lengths = List.of(0, 1, 2, 8, 9, 16, 17, 127, 128, 255, 256, 400);
        IntFunction<String> text = oneIn -> random.nextInt(oneIn) == 0
                ? "\0".repeat(lengths.get(random.nextInt(lengths.size())))
                : "\0\377".substring(random.nextInt(8) / 7) + "\0";
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < COUNT; i++) {
            boolean isLarge = seed == 4 && i == COUNT / 2 + 251;
            rows.add(new Row(random.nextInt(3) * 200, text.apply(5), isLarge ? "v".repeat(50_000) : text.apply(30)));
        }

        assertThat(pack(rows, 500, seed, 0)).isLessThan(COUNT * 3 / 4);
    }
}
