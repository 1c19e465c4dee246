package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.ChildJvm;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.SortOrder;
import java.text.Collator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(LeakCheck.class)
class MergeAndJoinTest {
    private static final SortSettings SMALL = SortSettings.defaults().sortMb(1).sortFactor(3);

    private record Item(int rank, int source, int place) {}

    @Test
    void mergeIsAStableSortOfItsSourcesHoweverManyThereAre() {
        Comparator<Item> byRank = Comparator.comparing(Item::rank);
        List<KeySorter.Builder<Item>> builders = List.of(
                Sorter.of(Codecs.ofRecord(Item.class, "rank")),
                Sorter.of(Codecs.ofRecord(Item.class)).sortComparator(byRank),
                Sorter.of(Codecs.ofRecord(Item.class)).sortComparator(SortOrder.by(item -> new Date(item.rank()))));
        Random random = new Random(1);
        for (int count : List.of(0, 1, 2, 3, 4, 40)) {
            List<List<Item>> sources = IntStream.range(0, count)
                    .mapToObj(source -> IntStream.range(0, random.nextInt(3) * 1500)
                            .mapToObj(place -> new Item(random.nextInt(900), source, place))
                            .sorted(byRank)
                            .toList())
                    .toList();
            for (KeySorter.Builder<Item> builder : builders) {
                try (Stream<Item> merged = builder.settings(SMALL).merge(sources)) {
                    assertThat(merged.toList())
                            .isEqualTo(sources.stream()
                                    .flatMap(List::stream)
                                    .sorted(byRank)
                                    .toList());
                }
            }
        }
    }

    @Test
    void mergeStreamsFromSourcesThatNeverEndAndClosesThem() {
        AtomicInteger closed = new AtomicInteger();
        List<Stream<Long>> multiples = Stream.of(2L, 3L)
                .map(step -> Stream.iterate(step, n -> n + step).onClose(closed::incrementAndGet))
                .toList();
        try (Stream<Long> merged = Sorter.of(Codecs.LONG).distinct().limit(6).mergeStreams(multiples)) {
            assertThat(merged.toList()).containsExactly(2L, 3L, 4L, 6L, 8L, 9L);
        }
        assertThat(closed).hasValue(2);
    }

    @Test
    void mergeCombinesValuesInTheOrderOfTheSources() {
        List<List<Map.Entry<Integer, String>>> sources = Stream.of("a", "b", "c", "d", "e")
                .map(value -> List.of(Map.entry(1, value), Map.entry(2, value)))
                .toList();
        try (var merged = Sorter.of(Codecs.INT, Codecs.STRING)
                .combine(String::concat)
                .settings(SMALL)
                .merge(sources)) {
            assertThat(merged).containsExactly(Map.entry(1, "abcde"), Map.entry(2, "abcde"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 9})
    void sourceThatIsOutOfOrderIsNamedWithThePlace(int count) {
        for (int place : List.of(1, 2731, 9999)) { // the second is a block's first
            List<Integer> wrong =
                    new ArrayList<>(IntStream.range(0, 10_000).boxed().toList());
            wrong.set(place, place - 2);
            List<List<Integer>> sources = new ArrayList<>(Collections.nCopies(count, List.of(1, 2)));
            sources.set(1, wrong);

            assertThatThrownBy(() -> {
                        try (Stream<Integer> merged =
                                Sorter.of(Codecs.INT).settings(SMALL).merge(sources)) {
                            merged.forEach(n -> {});
                        }
                    })
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessage(
                            "source 2 of %d is out of order: its record %d comes before record %d",
                            count, place + 1, place);
        }
    }

    private static <V> Sorter<Integer, V> filled(Codec<V> values, List<Map.Entry<Integer, V>> records) {
        Sorter<Integer, V> sorter =
                Sorter.of(Codecs.INT, values).settings(SMALL).open();
        records.forEach(record -> sorter.add(record.getKey(), record.getValue()));
        return sorter;
    }

    @Test
    void joinsGiveTheRowsOfNestedLoops() {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            List<Map.Entry<Integer, Integer>> lefts = IntStream.range(0, random.nextInt(12))
                    .mapToObj(n -> Map.entry(random.nextInt(7), n))
                    .toList();
            List<Map.Entry<Integer, String>> rights = IntStream.range(0, random.nextInt(12))
                    .mapToObj(n -> Map.entry(random.nextInt(7), "r" + n))
                    .toList();
            int kind = seed % 3;
            List<Joined<Integer, Integer, String>> expected = new ArrayList<>();
            for (var left : lefts) {
                int before = expected.size();
                rights.stream()
                        .filter(right -> right.getKey().equals(left.getKey()))
                        .forEach(right -> expected.add(new Joined<>(left.getKey(), left.getValue(), right.getValue())));
                if (kind > 0 && expected.size() == before) {
                    expected.add(new Joined<>(left.getKey(), left.getValue(), null));
                }
            }
            for (var right : rights) {
                if (kind == 2 && lefts.stream().noneMatch(left -> left.getKey().equals(right.getKey()))) {
                    expected.add(new Joined<>(right.getKey(), null, right.getValue()));
                }
            }
            expected.sort(Comparator.comparing(Joined::key));

            try (var left = filled(Codecs.INT, lefts);
                    var right = filled(Codecs.STRING, rights)) {
                var rows = kind == 0
                        ? left.sorted().join(right.sorted())
                        : kind == 1
                                ? left.sorted().leftJoin(right.sorted())
                                : left.sorted().fullJoin(right.sorted());
                assertThat(rows.toList()).as("seed %d", seed).isEqualTo(expected);
            }
        }
    }

    @Test
    void joinRefusesSidesThatDoNotMatch() {
        try (var left = filled(Codecs.INT, List.of(Map.entry(1, 1)));
                var reversed = Sorter.of(Codecs.INT.reversed(), Codecs.INT).open();
                var other = Sorter.of(Codecs.VINT, Codecs.INT).open()) {
            Stream.of(1, 2, 3).forEach(key -> reversed.add(key, key));
            SortedRecords<Integer, Integer> lefts = left.sorted();

            assertThatThrownBy(() -> lefts.join(other.sorted())).hasMessageContaining("same key codec");
            assertThatThrownBy(() -> lefts.join(reversed.sorted()).toList())
                    .hasMessageContaining("not in the left side's order");
        }
    }

    @Test
    void groupOnEitherSideMayBeLargerThanTheHeap() throws Exception {
        assertThat(ChildJvm.with("-Xmx24m").run(LargeGroups.class)).isEqualTo("in order: 250000\n");
    }

    @Test
    void closingTheLeftSorterReleasesAGroupThatIsHalfRead() {
        List<Map.Entry<Integer, String>> large = Collections.nCopies(12_000, Map.entry(1, "x".repeat(1000)));
        try (var left = filled(Codecs.INT, List.of(Map.entry(1, 1)));
                var right = filled(Codecs.STRING, large)) {
            assertThat(left.sorted().join(right.sorted()).limit(5000)).hasSize(5000);
        }
    }

    /** Key 1 has 3 records on the left and 50 MB on the right. Key 2 has them the other way round, with 2. */
    static final class LargeGroups {
        public static void main(String[] arguments) {
            Sorter.Builder<Integer, String> builder = Sorter.of(Codecs.INT, Codecs.STRING)
                    .settings(SortSettings.defaults().sortMb(4));
            try (var left = builder.open();
                    var right = builder.open()) {
                String padding = " ".repeat(1000);
                for (int i = 0; i < 50_000; i++) {
                    left.add(2, i + padding);
                    right.add(1, i + padding);
                }
                IntStream.range(0, 3).forEach(i -> left.add(1, i + padding));
                IntStream.range(0, 2).forEach(i -> right.add(2, i + padding));
                int[] rows = {0};
                left.sorted().join(right.sorted()).forEach(row -> {
                    int place = row.key() == 1 ? rows[0] : rows[0] - 150_000;
                    int partners = row.key() == 1 ? 50_000 : 2;
                    assertThat(row.left().equals(place / partners + padding)
                                    && row.right().equals(place % partners + padding))
                            .isTrue();
                    rows[0]++;
                });
                System.out.println("in order: " + rows[0]);
            }
        }
    }

    @Test
    void mergeInTheOrderOfALanguageMakesEachCollationKeyOnce() {
        Collator german = Collator.getInstance(Locale.GERMAN);
        AtomicLong keys = new AtomicLong();
        List<String> words = new Random(1)
                .ints(8000, 0, 1 << 20)
                .mapToObj(n -> "Äb".charAt(n % 2) + Integer.toString(n, 36))
                .sorted(german)
                .toList();
        List<List<String>> sources = IntStream.range(0, 8)
                .mapToObj(first -> IntStream.range(0, 1000)
                        .mapToObj(i -> words.get(8 * i + first))
                        .toList())
                .toList();
        SortOrder<String> order = SortOrder.by(word -> keys.incrementAndGet() > 0 ? word : "", german);

        try (Stream<String> merged =
                Sorter.of(Codecs.STRING).sortComparator(order).merge(sources)) {
            assertThat(merged.toList()).isEqualTo(words);
        }
        assertThat(keys).hasValue(words.size());
    }
}
