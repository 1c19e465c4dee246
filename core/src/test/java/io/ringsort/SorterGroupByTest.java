package io.ringsort;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The oracle is a map of sorted lists. */
@ExtendWith(LeakCheck.class)
class SorterGroupByTest {
    record Order(int id, String customer, int day) {}

    private static final Codec<Order> CODEC = Codecs.ofRecord(Order.class);
    private static final Comparator<Order> LATEST_FIRST = comparing(Order::day).reversed();
    private static final SortSettings SPILLING =
            SortSettings.defaults().sortMb(1).spillPercent(0.05).sortFactor(3);

    private final Random random = new Random(1);
    private final List<Order> orders = IntStream.range(0, 4000)
            .mapToObj(id -> new Order(id, id % 97 == 0 ? null : "c" + random.nextInt(1500), random.nextInt(4)))
            .toList();

    private List<List<Order>> byCustomer(Comparator<Order> within) {
        Map<String, List<Order>> groups = new TreeMap<>(nullsLast(naturalOrder()));
        orders.stream()
                .sorted(within)
                .forEach(order -> groups.computeIfAbsent(order.customer(), name -> new ArrayList<>())
                        .add(order));
        return List.copyOf(groups.values());
    }

    static Stream<UnaryOperator<KeySorter.Builder<Order>>> latestFirst() {
        RawComparator raw = RawComparators.decoding(CODEC, LATEST_FIRST)::compare;
        return Stream.of(
                builder -> builder.sortComparator(LATEST_FIRST),
                builder -> builder.sortComparator((left, right) -> right.day() - left.day()),
                builder -> builder.rawSortComparator(
                        Codecs.ofRecord(Order.class, "-day").comparator()),
                builder -> builder.rawSortComparator(raw));
    }

    @ParameterizedTest
    @MethodSource("latestFirst")
    void groupsAndDistinctGoByTheGroupAlone(UnaryOperator<KeySorter.Builder<Order>> order, @TempDir Path dir) {
        KeySorter.Builder<Order> builder =
                order.apply(Sorter.of(CODEC).groupBy(Order::customer).settings(SPILLING));
        List<List<Order>> expected = byCustomer(LATEST_FIRST);
        List<Order> latest = expected.stream().map(group -> group.get(0)).toList();

        try (KeySorter<Order> sorter = builder.open()) {
            orders.forEach(sorter::add);
            List<List<Order>> groups = new ArrayList<>();
            sorter.sorted().groups().forEach(group -> groups.add(group.stream().toList()));
            assertThat(groups).isEqualTo(expected);
        }
        try (KeySorter<Order> sorter = builder.distinct().open()) {
            orders.forEach(sorter::add);
            SortedKeys<Order> result = sorter.sorted();
            result.saveTo(dir.resolve("latest"));
            assertThat(RecordFile.open(dir.resolve("latest"), CODEC)).containsExactlyElementsOf(latest);
            assertThat(result.size()).hasValue(latest.size());
        }
        try (Stream<Order> merged = builder.merge(expected);
                Stream<Order> first = builder.limit(300).sort(orders.stream())) {
            assertThat(merged.toList()).isEqualTo(latest);
            assertThat(first.toList()).isEqualTo(latest.subList(0, 300));
        }
    }

    @Test
    void keysWithoutAnOrderStayInTheOrderTheyCame() {
        Codec<Order> unordered = Codecs.of(Order.class, CODEC::write, CODEC::read);
        try (Stream<Order> sorted =
                Sorter.of(unordered).groupBy(Order::customer).sort(orders.stream())) {
            assertThat(sorted.toList())
                    .isEqualTo(byCustomer(comparing(Order::id)).stream()
                            .flatMap(List::stream)
                            .toList());
        }
    }

    @Test
    void combineStillFoldsWholeKeys() {
        try (Sorter<String, Long> sorter = Sorter.of(Codecs.STRING, Codecs.LONG)
                .groupBy(String::length)
                .distinct()
                .combine(Long::sum)
                .open()) {
            List.of("bb", "c", "aa", "bb").forEach(word -> sorter.add(word, 1L));
            assertThat(sorter.sorted()).containsExactly(Map.entry("c", 1L), Map.entry("aa", 1L), Map.entry("bb", 2L));
        }
    }

    @Test
    void aValueThatCannotBeWrittenRefusesItsRecordAlone() {
        try (KeySorter<String> sorter = Sorter.of(Codecs.STRING)
                .groupBy(word -> word.isEmpty() ? List.of() : word.length())
                .open()) {
            assertThatThrownBy(() -> sorter.add(""))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("groupBy cannot take");
            sorter.add("a");
            assertThat(sorter.sorted()).containsExactly("a");
        }
    }

    @Test
    void groupsTakeALambdaWithoutTypes() {
        try (KeySorter<String> sorter = Sorter.of(Codecs.STRING).open()) {
            List.of("bx", "ay", "ax").forEach(sorter::add);
            List<List<String>> groups = new ArrayList<>();
            sorter.sorted()
                    .groups((left, right) -> left.getByte(1) - right.getByte(1))
                    .forEach(group -> groups.add(group.stream().toList()));
            assertThat(groups).containsExactly(List.of("ax", "ay"), List.of("bx"));
        }
    }
}
