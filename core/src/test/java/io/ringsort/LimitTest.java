package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.buffer.testing.Sweeps;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.SortOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(LeakCheck.class)
class LimitTest {
    private enum Mode {
        ALL,
        DISTINCT,
        COMBINED
    }

    private static final Comparator<String> SHORT_FIRST =
            Comparator.comparing(String::length).thenComparing(Comparator.naturalOrder());

    private static List<Map.Entry<String, String>> expected(
            List<Map.Entry<String, String>> input, Comparator<String> order, Mode mode, long limit) {
        TreeMap<String, String> folded = new TreeMap<>(order);
        input.forEach(entry -> folded.merge(
                entry.getKey(), entry.getValue(), mode == Mode.DISTINCT ? (first, later) -> first : LimitTest::ends));
        Stream<Map.Entry<String, String>> all =
                mode == Mode.ALL ? input.stream().sorted(Map.Entry.comparingByKey(order)) : folded.entrySet().stream();
        return all.limit(limit)
                .map(entry -> Map.entry(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** Associative, and not commutative: the last 40 characters of all values. */
    private static String ends(String earlier, String later) {
        String both = earlier + later;
        return both.substring(Math.max(0, both.length() - 40));
    }

    @ParameterizedTest
    @EnumSource
    void givesTheStartOfWhatAListSortGives(Mode mode) {
        for (int seed = 0; seed < Sweeps.rounds(60); seed++) {
            Random random = new Random(seed);
            int keys = List.of(3, 2000, 1_000_000).get(random.nextInt(3));
            boolean falling = random.nextInt(4) == 0;
            List<Map.Entry<String, String>> input = new ArrayList<>();
            for (int left = random.nextInt(30_000); left > 0; left--) {
                String value = random.nextInt(10_000) == 0
                        ? "x".repeat(300_000 * random.nextInt(5))
                        : "v" + left + "-".repeat(30);
                input.add(Map.entry(Integer.toString(falling ? left / 2 : random.nextInt(keys)), value));
            }
            long limit =
                    List.of(0L, 1L, 100L, 3000L, 20_000L, Long.MAX_VALUE - 1).get(seed % 6);
            Sorter.Builder<String, String> builder = Sorter.of(Codecs.STRING, Codecs.STRING)
                    .limit(limit)
                    .settings(SortSettings.defaults().sortMb(1).threads(1 + random.nextInt(4)));
            int path = random.nextInt(3);
            if (path > 0) {
                builder.sortComparator(
                        path == 1 ? SHORT_FIRST : SortOrder.by(String::length).thenBy(key -> key));
            }
            if (mode != Mode.ALL) {
                builder = mode == Mode.DISTINCT ? builder.distinct() : builder.combine(LimitTest::ends);
            }
            try (Sorter<String, String> sorter = builder.open()) {
                input.forEach(entry -> sorter.add(entry.getKey(), entry.getValue()));

                assertThat(sorter.sorted().stream()
                                .toList()
                                .equals(expected(
                                        input, path == 0 ? Comparator.naturalOrder() : SHORT_FIRST, mode, limit)))
                        .as("seed %d", seed)
                        .isTrue();
                assertThat(sorter.statistics().records()).isEqualTo(input.size());
            }
        }
    }

    /** Each record beats all before it, so none can be dropped as it is added. */
    @ParameterizedTest
    @EnumSource
    void neverSpillsWhileTheRecordsFitHalfTheBuffer(Mode mode) {
        Sorter.Builder<Long, Long> builder = Sorter.of(Codecs.LONG, Codecs.LONG)
                .limit(29_000)
                .settings(SortSettings.defaults().sortMb(1));
        builder = mode == Mode.ALL ? builder : mode == Mode.DISTINCT ? builder.distinct() : builder.combine(Long::sum);
        try (Sorter<Long, Long> sorter = builder.open()) {
            LongStream.range(0, 300_000).forEach(n -> sorter.add(-n, n));

            assertThat(sorter.sorted().stream().map(Map.Entry::getKey).toList())
                    .isEqualTo(LongStream.range(-299_999, -270_999).boxed().toList());
            assertThat(sorter.statistics().spills()).isZero();
            assertThat(sorter.statistics().peakNativeBytes()).isLessThanOrEqualTo(1 << 20);
        }
    }

    @Test
    void recordsThatCannotBeAmongTheFirstAreNotEvenEncoded() {
        AtomicInteger encoded = new AtomicInteger();
        Codec<Long> counting = Codecs.of(
                Long.class,
                (n, out) -> {
                    encoded.incrementAndGet();
                    out.writeLong(n);
                },
                Decoder::readLong);
        List<Long> input = new Random(1).longs(300_000).boxed().toList();
        try (Stream<Long> top = Sorter.of(counting)
                .limit(10)
                .settings(SortSettings.defaults().threads(1))
                .sort(input.stream())) {
            assertThat(top)
                    .containsExactlyElementsOf(input.stream().sorted().limit(10).toList());
        }
        assertThat(encoded).hasValueLessThan(15_000);
    }

    @Test
    void interruptIsNoticedWhileEveryRecordIsDropped() {
        try (KeySorter<Long> sorter = Sorter.of(Codecs.LONG)
                .limit(1)
                .settings(SortSettings.defaults().threads(1))
                .open()) {
            LongStream.range(0, 50_000).forEach(sorter::add);
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> LongStream.range(1, 50_000).forEach(sorter::add))
                    .isInstanceOf(CancelledException.class);
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void growingValuesAreNotRewrittenForEveryFewRecords() {
        int records = 200_000;
        AtomicLong decoded = new AtomicLong();
        Codec<Long> counted = Codecs.of(Long.class, (number, out) -> out.writeLong(number), in -> {
            decoded.incrementAndGet();
            return in.readLong();
        });
        var lists = Sorter.of(Codecs.INT, Codecs.ofList(counted)).combine((earlier, later) -> {
            earlier.addAll(later);
            return earlier;
        });
        try (var sorter = lists.limit(10).open()) {
            LongStream.range(0, records).forEach(i -> sorter.add((int) (i % 10), List.of(i)));

            assertThat(sorter.sorted().stream().map(entry -> entry.getValue().size()))
                    .hasSize(10)
                    .containsOnly(records / 10);
        }
        assertThat(decoded.get()).isLessThan(10L * records);
    }
}
