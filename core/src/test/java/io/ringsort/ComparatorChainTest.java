package io.ringsort;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.RandomChains.Trouble;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.SortOrder;
import java.io.Serializable;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.text.Collator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The oracle is {@code List.sort} with the same comparator. */
@ExtendWith(LeakCheck.class)
class ComparatorChainTest {
    private static final int SEEDS = Integer.getInteger("chain.seeds", 40);
    private static final SortSettings SPILLING =
            SortSettings.defaults().sortMb(1).spillPercent(0.02).sortFactor(3).threads(2);

    record Sale(String shop, String note, int cents) {}

    private static final Codec<Sale> SALES = Codecs.ofRecord(Sale.class);

    private record Result<T>(List<T> sorted, String path) {}

    private static <T> Result<T> sort(KeySorter.Builder<T> builder, List<T> input) {
        try (KeySorter<T> sorter = builder.settings(SPILLING).open()) {
            input.forEach(sorter::add);
            return new Result<>(
                    sorter.sorted().stream().toList(), sorter.statistics().path());
        }
    }

    /** Checks the result, and returns the path. */
    private static <T> String check(Codec<T> codec, Comparator<? super T> order, List<T> input) {
        Result<T> result = sort(Sorter.of(codec).sortComparator(order), input);
        assertThat(result.sorted()).isEqualTo(listSort(input, order));
        return result.path();
    }

    private static <T> List<T> listSort(List<T> input, Comparator<? super T> order) {
        List<T> copy = new ArrayList<>(input);
        copy.sort(order);
        return copy;
    }

    private static List<Integer> rows(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "OPAQUE"})
    void randomChainsSortGroupAndMergeAsListSortDoes(Trouble trouble) {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<Integer> rows = rows(seed % 4 == 0 ? 2000 : 200);
            Comparator<Integer> order = new RandomChains(seed, rows.size(), trouble).chain();
            KeySorter.Builder<Integer> builder = Sorter.of(Codecs.INT).sortComparator(order);
            List<Integer> expected = listSort(rows, order);
            TreeMap<Integer, List<Integer>> groups = new TreeMap<>(order);
            expected.forEach(row ->
                    groups.computeIfAbsent(row, first -> new ArrayList<>()).add(row));

            try (KeySorter<Integer> sorter = builder.settings(SPILLING).open()) {
                rows.forEach(sorter::add);
                List<List<Integer>> found = new ArrayList<>();
                sorter.sorted()
                        .groups()
                        .forEach(group -> found.add(group.stream().toList()));
                assertThat(found).as("seed %d", seed).isEqualTo(List.copyOf(groups.values()));
                if (trouble == Trouble.NONE) {
                    assertThat(sorter.statistics().path()).as("seed %d", seed).startsWith("radix path:");
                }
            }
            try (Stream<Integer> merged = builder.merge(
                    List.of(listSort(rows.subList(0, 90), order), listSort(rows.subList(90, rows.size()), order)))) {
                assertThat(merged.toList()).as("seed %d", seed).isEqualTo(expected);
            }
            assertThat(sort(builder.distinct().limit(7), rows).sorted())
                    .as("seed %d", seed)
                    .isEqualTo(groups.keySet().stream().limit(7).toList());
        }
    }

    @Test
    void randomChainsFailExactlyWhereListSortDoes() {
        int failures = 0;
        for (int seed = 0; seed < 10 * SEEDS; seed++) {
            List<Integer> rows = rows(1 + seed % 9);
            Comparator<Integer> order = new RandomChains(seed, rows.size(), Trouble.FAILING).chain();
            KeySorter.Builder<Integer> builder = Sorter.of(Codecs.INT).sortComparator(order);

            if (catchThrowable(() -> listSort(rows, order)) == null) {
                assertThat(sort(builder, rows).sorted()).as("seed %d", seed).isEqualTo(listSort(rows, order));
            } else {
                failures++;
                assertThat(catchThrowable(() -> sort(builder, rows)))
                        .as("seed %d", seed)
                        .isInstanceOfAny(
                                NullPointerException.class,
                                ClassCastException.class,
                                UnsupportedOperationException.class);
            }
        }
        assertThat(failures).isBetween(SEEDS, 9 * SEEDS);
    }

    @Test
    void eachKeyIsReadOnceForSortingGroupingAndMerging() {
        AtomicInteger calls = new AtomicInteger();
        Function<Integer, Integer> counted = row -> {
            calls.incrementAndGet();
            return row / 3;
        };
        KeySorter.Builder<Integer> builder = Sorter.of(Codecs.INT)
                .sortComparator(comparing(counted, nullsFirst(naturalOrder())))
                .settings(SPILLING);

        try (KeySorter<Integer> sorter = builder.open()) {
            rows(3000).forEach(row -> sorter.add(row * 7 % 3000));
            assertThat(sorter.sorted().groups()).hasSize(1000);
        }
        assertThat(calls).hasValue(3000);
        try (Stream<Integer> merged = builder.merge(List.of(rows(500), rows(500)))) {
            assertThat(merged.count()).isEqualTo(1000);
        }
        assertThat(calls).hasValue(4000);
    }

    @Test
    void anOpaqueLinkIsAskedOnlyAboutTiesAndTheKeysBeforeItAreNotReadAgain() {
        AtomicInteger reads = new AtomicInteger();
        Comparator<Integer> order = comparingInt((Integer row) -> {
                    reads.incrementAndGet();
                    return row < 10 ? 0 : row * 7919 % 5003;
                })
                .thenComparing((left, right) -> right - left);

        Result<Integer> result = sort(Sorter.of(Codecs.INT).sortComparator(order), rows(5000));

        assertThat(reads.get()).isBetween(5000, 5200);
        assertThat(result.sorted()).isEqualTo(listSort(rows(5000), order));
        assertThat(result.path())
                .startsWith("radix path, then comparing: key 2 is compared by "
                        + getClass().getName());
    }

    /** Such a record is stored in another form, which each way of reading must undo. Some are too long for a guess to see whole. */
    @Test
    void recordsWithPartialSortKeysAreFoldedLimitedAndSaved(@TempDir Path dir) {
        Comparator<String> order = comparingInt(String::length).thenComparing((left, right) -> right.compareTo(left));
        List<String> words = rows(3000).stream()
                .map(row -> "x".repeat(row % 50 == 0 ? 3000 : 0) + row * 7 % 1100)
                .toList();
        TreeMap<String, Long> counts = new TreeMap<>(order);
        words.forEach(word -> counts.merge(word, 1L, Long::sum));
        Sorter.Builder<String, Long> builder = Sorter.of(Codecs.STRING, Codecs.VLONG)
                .sortComparator(order)
                .combine(Long::sum)
                .settings(SPILLING);

        for (int limit : new int[] {5000, 40}) {
            try (Sorter<String, Long> sorter = builder.limit(limit).open()) {
                words.forEach(word -> sorter.add(word, 1L));
                sorter.sorted().saveTo(dir.resolve("counts"));
            }
            assertThat(RecordFile.open(dir.resolve("counts"), Codecs.STRING, Codecs.VLONG))
                    .containsExactlyElementsOf(
                            counts.entrySet().stream().limit(limit).toList());
        }
    }

    @Test
    void anOpaqueLinkIsGuessedFromTheTiesOfTheKeysBeforeIt() {
        AtomicInteger calls = new AtomicInteger();
        Comparator<Sale> order = comparing(Sale::shop, String.CASE_INSENSITIVE_ORDER)
                .thenComparing((left, right) -> {
                    calls.incrementAndGet();
                    return Integer.compare(right.cents(), left.cents());
                });
        List<Sale> sales = new Random(2)
                .ints(20_000)
                .mapToObj(cents -> new Sale("aAbBcC".substring(cents & 3), "", cents >> 2))
                .toList();

        try (Stream<Sale> sorted = Sorter.of(SALES).sortComparator(order).sort(sales.stream())) {
            List<Sale> result = sorted.toList();
            assertThat(calls.get()).isLessThan(2 * sales.size());
            assertThat(result).isEqualTo(listSort(sales, order));
        }
    }

    @Test
    void aLaterKeyThatIsNullFailsOnlyATie() {
        Comparator<Sale> order = comparing(Sale::shop).thenComparing(Sale::note);
        List<Sale> sales = new ArrayList<>();
        rows(4000).forEach(row -> sales.add(new Sale("s" + row * 7 % 4000, row > 3000 ? null : "n", row)));

        assertThat(check(SALES, order, sales)).contains("key 2 is null");
        for (Sale tie : List.of(sales.get(3500), new Sale(sales.get(3500).shop(), "n", 0))) {
            List<Sale> more = Stream.concat(Stream.of(tie), sales.stream()).toList();
            assertThatThrownBy(() -> sort(Sorter.of(SALES).sortComparator(order), more))
                    .isInstanceOf(NullPointerException.class);
        }
    }

    @Test
    void aKeysTypeMayDependOnAnEarlierKey() {
        Function<Integer, Comparable<?>> value =
                row -> row % 2 == 0 ? (Comparable<?>) ("" + row) : new BigDecimal(-row);
        @SuppressWarnings({"unchecked", "rawtypes"}) // as a row from JDBC needs
        Comparator<Integer> byValue = comparing((Function) value);

        assertThat(check(Codecs.INT, comparingInt((Integer row) -> row % 2).thenComparing(byValue), rows(900)))
                .contains("key 2 is a java.math.BigDecimal in one object");
        assertThatThrownBy(() -> sort(Sorter.of(Codecs.INT).sortComparator(byValue), rows(900)))
                .isInstanceOf(ClassCastException.class)
                .hasMessageContaining("java.math.BigDecimal");
    }

    @Test
    void aSubclassKeepsItsOwnCompareTo() {
        class Backwards extends Date {
            private static final long serialVersionUID = 1;

            Backwards(long millis) {
                super(millis);
            }

            @Override
            public int compareTo(Date other) {
                return -super.compareTo(other);
            }
        }

        assertThat(check(Codecs.INT, comparing((Integer row) -> (Date) new Backwards(row)), rows(50)))
                .contains("key 1 is a " + Backwards.class.getName());
    }

    /** The first such value comes first, or after some spills. */
    @ParameterizedTest
    @ValueSource(ints = {0, 2000})
    void aSubclassWithItsOwnCompareToSortsAmongPlainValues(int first) {
        class Delegating extends Date {
            private static final long serialVersionUID = 1;

            Delegating(long millis) {
                super(millis);
            }

            @Override
            public int compareTo(Date other) {
                return Long.signum(super.compareTo(other));
            }
        }
        Function<Integer, Date> date =
                row -> row >= first && row % 2 == 0 ? new Delegating(row % 97) : new Date(row % 97);

        check(Codecs.INT, comparing(date).reversed().thenComparing(row -> row % 3), rows(3000));
    }

    @Test
    void aLaterKeyThatThrowsAnErrorFailsOnlyATie() {
        Comparator<Integer> order = comparingInt((Integer row) -> -row).thenComparing(row -> {
            if (row % 10 == 0) {
                throw new AssertionError("no key");
            }
            return row;
        });

        check(Codecs.INT, order, rows(3000));
        assertThatThrownBy(() -> sort(Sorter.of(Codecs.INT).sortComparator(order), List.of(10, 10)))
                .hasStackTraceContaining("no key");
    }

    @Test
    void aBareCollatorDecidesWhereItsKeysDisagree() {
        Collator french = Collator.getInstance(Locale.FRENCH);
        List<String> words = new ArrayList<>(List.of("\u00e4e", "a\u00c9"));
        new Random(1).ints(300, 0, 5000).forEach(number -> words.add("b" + Integer.toString(number, 36)));

        assertThat(listSort(words, comparing(french::getCollationKey))).isNotEqualTo(listSort(words, french));
        assertThat(check(Codecs.STRING, french, words))
                .startsWith("radix path, then comparing: key 1 is compared by a Collator");
    }

    @Test
    void authoritiesOfDifferentKindsAreComparedAsStrings() {
        assertThat(check(Codecs.STRING, comparing(URI::create), List.of("http://a_b", "http://Zeta", "http://0")))
                .contains("is a URI");
    }

    @Test
    void noObjectOfTheUsersIsSerialized() {
        AtomicInteger serialized = new AtomicInteger();
        class Watched implements Comparator<Integer>, Function<Integer, Integer>, Serializable {
            private static final long serialVersionUID = 1;

            @Override
            public int compare(Integer left, Integer right) {
                return right - left;
            }

            @Override
            public Integer apply(Integer row) {
                return row / 4;
            }

            private Object writeReplace() {
                return serialized.incrementAndGet();
            }
        }
        Watched watched = new Watched();

        for (Comparator<Integer> link :
                List.of(watched, watched.reversed(), nullsFirst(nullsFirst(watched)), comparing(watched, watched))) {
            assertThat(check(Codecs.INT, comparing(watched).thenComparing(link), rows(20)))
                    .contains("key 2 is compared by");
        }
        assertThat(serialized).hasValue(0);
    }

    @Test
    void aCodecsOwnOrderIsThatOfWhatItStores() {
        Codec<Long> tens = Codecs.of(Long.class, (number, out) -> out.writeLong(number / 10), in -> 10 * in.readLong());

        assertThat(sort(Sorter.of(tens).distinct(), List.of(21L, 13L, 12L)).sorted())
                .containsExactly(10L, 20L);
    }

    @Test
    void aLinkMayBeUsedTwice() {
        Comparator<Integer> link = comparingInt(row -> row % 3);
        assertThat(check(Codecs.INT, link.thenComparing(link.reversed()).thenComparing(link), rows(30)))
                .startsWith("radix path:");
    }

    @Test
    void aVeryLongChainStillSorts() {
        Comparator<Integer> order = comparingInt(row -> row % 2);
        for (int link = 0; link < 1000; link++) {
            order = order.thenComparing(row -> row % 3);
        }
        check(Codecs.INT, order, rows(30));
    }

    @Test
    void theStatisticsSayWhyAnOrderIsNotSeenThrough() {
        List<Sale> sales = List.of(new Sale("b", "", 1), new Sale("a", "", 2));
        Comparator<Sale> opaque = (left, right) -> left.cents() - right.cents();

        assertThat(sort(Sorter.of(SALES), sales).path()).startsWith("radix path:");
        assertThat(check(SALES, SortOrder.by(Sale::shop), sales)).startsWith("radix path:");
        assertThat(check(Codecs.ofClass(Path.class), naturalOrder(), List.of(Path.of("b"), Path.of("a"))))
                .startsWith("radix path:");
        assertThat(check(SALES, opaque, sales))
                .startsWith("comparison path: " + opaque.getClass().getName());
    }
}
