package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.SortPool;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.SortOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sorts whose tables grow at the ring's cost, overflow and are given back, judged by a map and a list sort. */
@ExtendWith(LeakCheck.class)
class RepeatedKeysTest {
    private static final int MEBIBYTE = 1 << 20;

    /** Stretches of few keys, of many, and of keys that never repeat. Some keys are too long for a slot. */
    private static List<String> keys(long seed, int count) {
        Random random = new Random(seed);
        List<String> keys = new ArrayList<>();
        while (keys.size() < count) {
            int distinct = List.of(10, 3000, 40_000, Integer.MAX_VALUE).get(random.nextInt(4));
            random.ints(count / 6, 0, distinct).forEach(n -> keys.add("k".repeat(n % 7 * 3) + n));
        }
        return keys;
    }

    private static SortSettings settings(int sortMb, int threads) {
        return SortSettings.defaults().sortMb(sortMb).threads(threads);
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1, false", "2, 3, 3, false", "3, 8, 2, false", "4, 40, 2, false", "5, 8, 2, true"})
    void foldSeesEachKeysValuesInOrder(long seed, int sortMb, int threads, boolean pooled) {
        // The first value's upper half and the last one's lower half.
        BinaryOperator<Long> firstAndLast = (earlier, later) -> earlier & -1L << 32 | later & 0xffffffffL;
        SortSettings settings = pooled ? settings(sortMb, threads).pool(SortPool.of(6, 2)) : settings(sortMb, threads);
        Map<String, Long> expected = new TreeMap<>();
        try (var sorter = Sorter.of(Codecs.STRING, Codecs.LONG)
                .combine(firstAndLast)
                .settings(settings)
                .open()) {
            long index = 0;
            for (String key : keys(seed, 400_000)) {
                long value = ++index << 32 | index;
                sorter.add(key, value);
                expected.merge(key, value, firstAndLast);
            }
            assertThat(sorter.statistics().peakNativeBytes()).isLessThanOrEqualTo((sortMb + 1L) * MEBIBYTE);
            assertThat(sorter.sorted().stream().toList().equals(List.copyOf(expected.entrySet())))
                    .isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 5, 1, 2", "2, 9, 3, 64", "3, 60, 2, 64"})
    void withNoCombinerEveryValueComesBackInOrder(long seed, int sortMb, int threads, int factor) {
        Random random = new Random(seed);
        List<Map.Entry<String, Integer>> records = IntStream.range(0, 600_000)
                .mapToObj(i ->
                        Map.entry("key" + random.nextInt(i < 500_000 ? 900 : 900_000), i / (i < 200_000 ? 9000 : 1)))
                .toList();
        try (var sorter = Sorter.of(Codecs.STRING, Codecs.INT)
                .settings(settings(sortMb, threads).sortFactor(factor))
                .open()) {
            records.forEach(record -> sorter.add(record.getKey(), record.getValue()));

            assertThat(sorter.sorted().stream()
                            .toList()
                            .equals(records.stream()
                                    .sorted(Map.Entry.comparingByKey())
                                    .toList()))
                    .isTrue();
        }
    }

    @Test
    void keysThatFitTheTableNeverSpillHoweverOftenTheyCome() {
        try (var sorter = Sorter.of(Codecs.INT, Codecs.DOUBLE)
                .combine(Double::sum)
                .settings(settings(32, 2))
                .open()) {
            IntStream.range(0, 2_000_000).forEach(n -> sorter.add(new SplittableRandom(n).nextInt(100_000), 0.5));
            assertThat(sorter.sorted().stream().mapToDouble(Map.Entry::getValue).sum())
                    .isEqualTo(1_000_000);
            assertThat(sorter.statistics().spills()).isZero();
        }
    }

    @Test
    void producersBorrowFromOneRingSideBySide() {
        List<String> keys = keys(6, 150_000);
        try (var sorter = Sorter.of(Codecs.STRING, Codecs.INT)
                .combine(Integer::sum)
                .settings(settings(6, 3))
                .open()) {
            Stream.generate(() -> new Background(() -> {
                        try (var producer = sorter.producer()) {
                            keys.forEach(key -> producer.add(key, -1));
                        }
                    }))
                    .limit(4)
                    .toList()
                    .forEach(Background::join);
            Map<String, Integer> expected = new TreeMap<>();
            keys.forEach(key -> expected.merge(key, -4, Integer::sum));
            assertThat(sorter.sorted().stream().toList().equals(List.copyOf(expected.entrySet())))
                    .isTrue();
        }
    }

    @Test
    void keysThatAreEqualWithoutHavingEqualBytesKeepTheirOrder() {
        record Folded(String text) implements Comparable<Folded> {
            @Override
            public int compareTo(Folded other) {
                return text.compareToIgnoreCase(other.text);
            }
        }
        SortOrder<String> order = SortOrder.by(Folded::new);
        try (var sorter = Sorter.of(Codecs.STRING, Codecs.INT)
                .sortComparator(order)
                .combine((earlier, later) -> later)
                .open()) {
            IntStream.rangeClosed(0, 30_000).forEach(n -> sorter.add(n % 2 == 0 ? "a" : "A", n));
            assertThat(sorter.sorted().stream()).containsExactly(Map.entry("a", 30_000));
        }
    }
}
