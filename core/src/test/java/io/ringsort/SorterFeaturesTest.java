package io.ringsort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** No shortcut for few spills, or for one kind of order, may change the result. */
class SorterFeaturesTest {
    private static final int FACTOR = 3;
    private static final SortSettings SMALL = SortSettings.defaults().sortMb(1).sortFactor(FACTOR);

    /** In code point order. {@link String#compareTo} swaps the last two. */
    private static final List<String> LETTERS = List.of("A", "a", "z", "\uFF0C", "\uD840\uDC00");

    private static final Comparator<String> CODE_POINTS = SorterFeaturesTest::compareCodePoints;
    private static final Comparator<String> IGNORING_CASE =
            Comparator.comparing(SorterFeaturesTest::lower, CODE_POINTS);

    enum Order {
        NATURAL(RawComparators.TEXT, CODE_POINTS),
        REVERSED(RawComparators.TEXT.reversed(), CODE_POINTS.reversed()),
        COMPOSITE(RawComparators.composite(RawComparators.TEXT.reversed()), CODE_POINTS.reversed()),
        SORT_KEY(
                RawComparators.bySortKey(
                        Codecs.STRING, (key, out) -> out.write(lower(key).getBytes(UTF_8))),
                IGNORING_CASE),
        DECODING(RawComparators.decoding(Codecs.STRING, IGNORING_CASE).reversed(), IGNORING_CASE.reversed()),
        RAW((left, right) -> Arrays.compareUnsigned(payload(left), payload(right)), CODE_POINTS);

        final RawComparator raw;
        final Comparator<String> oracle;

        Order(RawComparator raw, Comparator<String> oracle) {
            this.raw = raw;
            this.oracle = oracle;
        }
    }

    enum Feature {
        PLAIN,
        DISTINCT,
        COMBINE
    }

    static Stream<Arguments> combinations() {
        return Stream.of(Order.values())
                .flatMap(order -> Stream.of(Feature.values()).map(feature -> Arguments.of(order, feature)));
    }

    @ParameterizedTest
    @MethodSource("combinations")
    void theResultIsAListSortsAtAnyNumberOfSpills(Order order, Feature feature) {
        for (int spills : new int[] {0, 1, 2, FACTOR + 1}) {
            var builder = Sorter.of(Codecs.STRING, Codecs.STRING).rawSortComparator(order.raw);
            switch (feature) {
                case DISTINCT -> builder.distinct();
                case COMBINE -> builder.combine(String::concat);
                default -> {}
            }
            // With one thread a spill has been counted by the time that add returns.
            try (var sorter = builder.settings(SMALL.threads(1)).open()) {
                List<Map.Entry<String, String>> added = new ArrayList<>();
                Random random = new Random(spills);
                for (int after = 0; after < 300; after += sorter.statistics().spills() >= spills ? 1 : 0) {
                    var record = entry(key(random), added.size() + ".".repeat(200));
                    sorter.add(record.getKey(), record.getValue());
                    added.add(record);
                }
                assertThat(sorter.sorted().stream().toList()).isEqualTo(expected(added, order.oracle, feature));
                // Once a sort has spilled, a table that grows may force one more spill at once.
                long most = spills > 0 && feature == Feature.DISTINCT ? spills + 1 : spills;
                assertThat(sorter.statistics().spills()).isBetween((long) spills, most);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"NATURAL", "RAW"})
    void stringsSortAndGroupByCodePointInMemoryAndAcrossSpills(Order order) {
        for (int count : new int[] {LETTERS.size(), 200_000}) {
            try (var sorter = Sorter.of(Codecs.STRING)
                    .rawSortComparator(order.raw)
                    .settings(SMALL)
                    .open()) {
                for (int i = count; i > 0; i--) {
                    sorter.add(LETTERS.get(i % LETTERS.size()));
                }
                List<String> keys = new ArrayList<>();
                for (Group<String, String> group : sorter.sorted().groups()) {
                    keys.add(group.key());
                    assertThat(group.stream().filter(group.key()::equals).count())
                            .isEqualTo(count / LETTERS.size());
                }
                assertThat(keys).isEqualTo(LETTERS);
            }
        }
    }

    private static List<Map.Entry<String, String>> expected(
            List<Map.Entry<String, String>> added, Comparator<String> order, Feature feature) {
        if (feature == Feature.PLAIN) {
            return added.stream().sorted(Map.Entry.comparingByKey(order)).toList();
        }
        Map<String, String> merged = new TreeMap<>(order); // keeps the first of equal keys
        for (var record : added) {
            merged.merge(
                    record.getKey(),
                    record.getValue(),
                    (earlier, later) -> feature == Feature.COMBINE ? earlier + later : earlier);
        }
        return List.copyOf(merged.entrySet());
    }

    private static String key(Random random) {
        StringBuilder key = new StringBuilder();
        random.ints(random.nextInt(8), 0, LETTERS.size()).forEach(i -> key.append(LETTERS.get(i)));
        return key.toString();
    }

    private static int compareCodePoints(String left, String right) {
        for (int i = 0; i < Math.min(left.length(), right.length()); i++) {
            if (left.codePointAt(i) != right.codePointAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }

    private static String lower(String key) {
        return key.toLowerCase(Locale.ROOT);
    }

    /** These keys are short, so their length takes one byte. */
    private static byte[] payload(DirectBuffer key) {
        byte[] bytes = new byte[key.capacity() - 1];
        key.getBytes(1, bytes);
        return bytes;
    }
}
