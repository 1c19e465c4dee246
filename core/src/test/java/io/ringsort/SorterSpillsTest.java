package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.buffer.testing.Spills;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparators;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every feature gives the same result in memory, from one spill, from two, and through a merge pass. */
@ExtendWith(LeakCheck.class)
class SorterSpillsTest {
    private static final int FACTOR = 3;
    private static final SortSettings SETTINGS =
            SortSettings.defaults().sortMb(2).sortFactor(FACTOR).threads(2);

    private final Random random = new Random(8);

    /** Keys that differ only in case are equal by some orders, and show which of them was kept. */
    private final List<Map.Entry<String, String>> records = IntStream.range(0, 12_000)
            .mapToObj(i -> Map.entry((random.nextBoolean() ? "key" : "KEY") + random.nextInt(4000), i + ","))
            .toList();

    private static Sorter.Builder<String, String> strings() {
        return Sorter.of(Codecs.STRING, Codecs.STRING);
    }

    private static void check(
            int spills,
            Sorter.Builder<String, String> builder,
            List<Map.Entry<String, String>> input,
            List<Map.Entry<String, String>> expected) {
        Spills.exactly(spills, SETTINGS, settings -> {
            try (Sorter<String, String> sorter = builder.settings(settings).open()) {
                input.forEach(entry -> sorter.add(entry.getKey(), entry.getValue()));
                assertThat(sorter.sorted().stream().toList()).isEqualTo(expected);
                return sorter.statistics().spills();
            }
        });
    }

    private List<Map.Entry<String, String>> sorted(Comparator<String> order) {
        return records.stream().sorted(Map.Entry.comparingByKey(order)).toList();
    }

    private List<Map.Entry<String, String>> folded(Comparator<String> order, BinaryOperator<String> fold) {
        Map<String, String> map = new TreeMap<>(order);
        records.forEach(entry -> map.merge(entry.getKey(), entry.getValue(), fold));
        return new ArrayList<>(map.entrySet());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, FACTOR + 1})
    void distinctKeepsTheFirstOfEqualKeys(int spills) {
        List<Map.Entry<String, String>> ignoringCase = folded(String.CASE_INSENSITIVE_ORDER, (first, later) -> first);
        Codec.Writer<String> lowerCase =
                (key, out) -> out.write(key.toLowerCase(Locale.ROOT).getBytes(StandardCharsets.UTF_8));

        check(spills, strings().distinct(), records, folded(Comparator.naturalOrder(), (first, later) -> first));
        check(spills, strings().distinct().sortComparator(String.CASE_INSENSITIVE_ORDER), records, ignoringCase);
        check(
                spills,
                strings().distinct().rawSortComparator(RawComparators.bySortKey(Codecs.STRING, lowerCase)),
                records,
                ignoringCase);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, FACTOR + 1})
    void combineFoldsValuesInArrivalOrder(int spills) {
        check(spills, strings().combine(String::concat), records, folded(Comparator.naturalOrder(), String::concat));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, FACTOR + 1, 25})
    void reversedAndCustomOrdersAreStable(int spills) {
        Comparator<String> byLength = Comparator.comparingInt(String::length);

        check(spills, Sorter.of(Codecs.STRING.reversed(), Codecs.STRING), records, sorted(Comparator.reverseOrder()));
        check(spills, strings().sortComparator(byLength), records, sorted(byLength));
    }

    /** {@code String.compareTo} would swap the last two. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, FACTOR + 1})
    void stringsSortByCodePointOnEveryPath(int spills) {
        List<String> ascending = List.of("z", "\uFF0C", Character.toString(0x20000));
        List<Map.Entry<String, String>> input = IntStream.range(0, 9000)
                .mapToObj(i -> Map.entry(ascending.get(random.nextInt(3)), i + ","))
                .toList();
        Comparator<Map.Entry<String, String>> oracle =
                Comparator.comparingInt(entry -> ascending.indexOf(entry.getKey()));
        List<Map.Entry<String, String>> expected = input.stream().sorted(oracle).toList();

        check(spills, strings(), input, expected);
        check(spills, strings().rawSortComparator(RawComparators.composite(RawComparators.TEXT)), input, expected);
        check(spills, strings().rawSortComparator(RawComparators.TEXT::compare), input, expected);
        check(
                spills,
                Sorter.of(Codecs.STRING.reversed(), Codecs.STRING),
                input,
                input.stream().sorted(oracle.reversed()).toList());
    }
}
