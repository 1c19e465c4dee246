package io.ringsort;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;
import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.SortOrder;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Collator;
import java.time.LocalTime;
import java.time.chrono.Chronology;
import java.time.chrono.HijrahChronology;
import java.time.chrono.IsoChronology;
import java.time.chrono.JapaneseChronology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The oracle is {@code List.sort} with the JDK's own chain of comparators. */
@ExtendWith(LeakCheck.class)
@SuppressWarnings({"unchecked", "rawtypes"}) // the keys' type differs from case to case
class SortOrderTest {
    private static final SortSettings SPILLING =
            SortSettings.defaults().sortMb(1).spillPercent(0.05).sortFactor(3).threads(3);

    /** An object whose keys stay in the test's hands, so that they need no codec. */
    private record Row(int index) {}

    private record Version(int major) implements Comparable<Version> {
        @Override
        public int compareTo(Version other) {
            return Integer.compare(other.major % 50, major % 50);
        }
    }

    static Set<Class<?>> types() {
        return new Awkward(0).ordered().keySet();
    }

    private static Function<Row, Comparable> drawn(int count, Supplier<Object> values) {
        List<Object> keys = Stream.generate(values).limit(count).toList();
        return row -> (Comparable) keys.get(row.index());
    }

    private static List<Row> rows(int count) {
        return IntStream.range(0, count).mapToObj(Row::new).toList();
    }

    private static void check(int count, SortOrder<Row> order, Comparator<Row> oracle) {
        List<Row> expected = rows(count).stream().sorted(oracle).toList();
        assertThat(rows(count).stream().sorted(order).toList())
                .as("as a comparator")
                .isEqualTo(expected);
        try (Stream<Row> sorted = Sorter.of(Codecs.ofRecord(Row.class))
                .sortComparator(order)
                .settings(SPILLING)
                .sort(rows(count).stream())) {
            assertThat(sorted.toList()).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @MethodSource("types")
    void everyTypeSortsAsItsCompareToInBothDirectionsWithNullsAtEitherEnd(Class<?> type) {
        Awkward values = new Awkward(12);
        Supplier<Object> next = values.ordered().get(type);
        Function<Row, Comparable> first = drawn(2500, () -> values.orNull(next));
        Function<Row, Comparable> second = drawn(2500, () -> values.orNull(next));

        check(
                2500,
                SortOrder.by(first).thenByDescending(second),
                comparing(first, nullsLast(naturalOrder())).thenComparing(second, nullsLast(reverseOrder())));
        check(
                2500,
                SortOrder.byDescending(first)
                        .nullsFirst()
                        .thenBy(second)
                        .nullsFirst()
                        .reversed(),
                comparing(first, nullsFirst(reverseOrder()))
                        .thenComparing(second, nullsFirst(naturalOrder()))
                        .reversed());
    }

    @ParameterizedTest
    @MethodSource("types")
    void knownTypesAreNeverCompared(Class<?> type) {
        Function<Row, Comparable> key = drawn(3000, new Awkward(3).ordered().get(type));
        AtomicInteger calls = new AtomicInteger();
        SortOrder<Row> counting = SortOrder.by(key.compose((Row row) -> {
            calls.incrementAndGet();
            return row;
        }));
        try (Stream<Row> sorted = Sorter.of(Codecs.ofRecord(Row.class))
                .sortComparator(counting)
                .settings(SPILLING)
                .sort(rows(3000).stream())) {
            assertThat(sorted.toList()).hasSize(3000);
        }
        assertThat(calls).hasValue(3000);
    }

    @Test
    void halfASurrogatePairSortsAsItsChar() {
        Awkward values = new Awkward(4);
        Function<Row, Comparable> key =
                drawn(500, () -> values.text() + values.pick(List.of("\ud83d", "\ude00", "")) + values.text());
        check(500, SortOrder.by(key), comparing(key));
    }

    @Test
    void datesOfOtherCalendarsSortAmongIsoDates() {
        Random random = new Random(5);
        List<Chronology> calendars =
                List.of(IsoChronology.INSTANCE, HijrahChronology.INSTANCE, JapaneseChronology.INSTANCE);
        Function<Row, Comparable> key = drawn(
                500,
                () -> calendars
                        .get(random.nextInt(3))
                        .dateEpochDay(random.nextInt(9))
                        .atTime(LocalTime.of(random.nextInt(2), 0)));
        check(500, SortOrder.by(key), comparing(key));
    }

    /** The first such key comes after many spills on the radix path. */
    @ParameterizedTest
    @ValueSource(ints = {0, 9000})
    void keyOfAnUnknownTypeIsSortedByItsCompareTo(int nullsBefore) {
        Random random = new Random(6);
        AtomicInteger drawn = new AtomicInteger();
        Function<Row, Comparable> city = drawn(12_000, () -> "city " + random.nextInt(9));
        Function<Row, Comparable> version =
                drawn(12_000, () -> drawn.getAndIncrement() < nullsBefore ? null : new Version(random.nextInt(500)));
        Function<Row, Comparable> last = drawn(12_000, () -> random.nextInt(3));
        SortOrder<Row> order = SortOrder.by(city).thenByDescending(version).thenBy(last);
        Comparator<Row> oracle = comparing(city)
                .thenComparing(version, nullsLast(reverseOrder()))
                .thenComparing(last);

        check(12_000, order, oracle);
        KeySorter.Builder<Row> distinct = Sorter.of(Codecs.ofRecord(Row.class))
                .sortComparator(order)
                .distinct()
                .settings(SPILLING);
        TreeSet<Row> firsts = new TreeSet<>(oracle);
        rows(12_000).forEach(firsts::add);
        try (Stream<Row> all = distinct.sort(rows(12_000).stream());
                Stream<Row> top = distinct.limit(70).sort(rows(12_000).stream())) {
            assertThat(all.toList()).isEqualTo(List.copyOf(firsts));
            assertThat(top.toList()).isEqualTo(List.copyOf(firsts).subList(0, 70));
        }
    }

    @ParameterizedTest
    @CsvSource({"en, 0", "en, 1", "en, 2", "de, 3", "fr, 1", "sv, 2", "cs, 2", "th, 2"})
    void collatorOrdersByLanguage(String language, int strength) {
        Collator collator = Collator.getInstance(Locale.forLanguageTag(language));
        collator.setStrength(strength);
        Awkward values = new Awkward(7);
        List<String> letters = List.of(
                "a", "A", "\u00e4", "\u00e5", "e", "\u00e9", "e\u0301", "o", "\u00f4", "c", "h", "ch", "\u00df", "ss",
                "z", " ", "-", "'", "1", "\u4e2d");
        List<String> words = Stream.generate(() ->
                        values.orNull(() -> String.join("", values.some(4, () -> values.pick(letters)))))
                .limit(1500)
                .toList();
        Function<Row, String> word = row -> words.get(row.index());

        check(1500, SortOrder.by(word, collator), comparing(word, nullsLast(collator)));
        check(1500, SortOrder.byDescending(word, collator), comparing(word, nullsLast(collator.reversed())));
    }

    @Test
    void collationKeysDecideWhereTheJdksCompareDisagreesWithThem() {
        Collator french = Collator.getInstance(Locale.FRENCH);
        List<String> words = List.of("a e", "\u00e6 ", "-\u00dfe\u0301", "ss \u00e9", "-A", "\u00e4");
        Function<Row, String> word = row -> words.get(row.index());
        check(words.size(), SortOrder.by(word, french), comparing(word.andThen(french::getCollationKey)));
    }

    @Test
    void groupsFollowAnOrderOfTheirOwn() {
        List<BigDecimal> amounts =
                Stream.of("2.0", "1", "2.00", "10", "1.0").map(BigDecimal::new).toList();
        try (KeySorter<BigDecimal> sorter =
                Sorter.of(Codecs.ofType(BigDecimal.class)).open()) {
            amounts.forEach(sorter::add);
            List<String> groups = new ArrayList<>();
            sorter.sorted()
                    .groups(SortOrder.<BigDecimal, BigDecimal>by(amount -> amount))
                    .forEach(group -> groups.add(group.stream().toList().toString()));

            assertThat(groups).containsExactly("[1, 1.0]", "[2.0, 2.00]", "[10]");
        }
    }

    @Test
    void jobSortsGroupsAndCombinesByIt(@TempDir Path dir) throws IOException {
        Random random = new Random(8);
        List<String> words = Stream.generate(() -> Integer.toString(random.nextInt(4000), 36))
                .limit(30_000)
                .toList();
        Files.write(dir.resolve("in"), words);
        SortOrder<String> order = SortOrder.byDescending(String::length)
                .thenBy(word -> new Version(word.charAt(0)))
                .thenBy(word -> word);
        LocalRunner.run(Job.reading(TextInput.of(dir.resolve("in").toString()))
                .map(Codecs.STRING, Codecs.LONG, (offset, line, out) -> out.emit(line.toString(), 1L))
                .combine(Reducer.<String, Long>folding(Long::sum))
                .sortComparator(order)
                .groupingComparator(SortOrder.by(String::length))
                .reduce(Reducer.folding(Long::sum))
                .writing(TextOutput.to(dir.resolve("out").toString()))
                .settings(SPILLING));

        List<String> expected = new ArrayList<>();
        for (int length = 3; length > 0; length--) {
            int wanted = length;
            List<String> group =
                    words.stream().filter(word -> word.length() == wanted).toList();
            expected.add(Collections.min(
                            group,
                            comparing((String word) -> new Version(word.charAt(0)))
                                    .thenComparing(naturalOrder()))
                    + "\t" + group.size());
        }
        assertThat(Files.readAllLines(dir.resolve("out/part-r-00000"))).isEqualTo(expected);
    }
}
