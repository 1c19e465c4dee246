package io.ringsort;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SorterTest {
    private static final SortSettings SMALL = SortSettings.defaults().sortMb(1).sortFactor(3);

    private interface Reader extends Function<SortedRecords<Text, Integer>, List<Map.Entry<Text, Integer>>> {}

    static List<Named<Reader>> readers() {
        return List.of(
                Named.of("stream", sorted -> sorted.stream().toList()),
                Named.of("parallel stream", sorted -> sorted.stream().parallel().toList()),
                Named.of("iterator", sorted -> collect(sink -> sorted.iterator().forEachRemaining(sink))),
                Named.of("forEach", sorted -> collect(sink -> sorted.forEach((k, v) -> sink.accept(entry(k, v))))),
                Named.of(
                        "forEachReusing",
                        sorted -> collect(sink -> sorted.forEachReusing((k, v) -> sink.accept(entry(k.copy(), v))))),
                Named.of(
                        "groups",
                        sorted -> collect(sink -> sorted.groups()
                                .forEach(group -> group.forEach(v -> sink.accept(entry(group.key(), v)))))),
                Named.of(
                        "coarser groups",
                        sorted -> collect(sink -> sorted.groups(byFirstByte()).forEach(group -> group.forEach(sink)))));
    }

    @ParameterizedTest
    @MethodSource("readers")
    void everyWayOfReadingGivesAStableSortOnce(Reader reader) {
        for (int count : new int[] {0, 1, 150_000}) {
            Random random = new Random(count);
            List<Map.Entry<Text, Integer>> records = IntStream.range(0, count)
                    .mapToObj(i -> entry(Text.of("" + random.nextInt(20_000)), i))
                    .collect(Collectors.toList());
            try (var sorter = Sorter.of(Codecs.TEXT, Codecs.INT).settings(SMALL).open()) {
                Text reused = new Text();
                records.forEach(record -> sorter.add(reused.set(record.getKey().toString()), record.getValue()));
                records.sort(Comparator.comparing(record -> record.getKey().toString()));
                SortedRecords<Text, Integer> sorted = sorter.sorted();
                assertThat(reader.apply(sorted)).isEqualTo(records);
                assertThat(sorter.statistics().records()).isEqualTo(count);
                assertThat(sorter.statistics().spills() > 3).isEqualTo(count > 1);
                for (Named<Reader> second : readers()) {
                    assertThatIllegalStateException()
                            .isThrownBy(() -> second.getPayload().apply(sorted))
                            .withMessageContaining("only once");
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("readers")
    void nothingCanBeReadAfterClose(Reader reader) {
        SortedRecords<Text, Integer> sorted;
        try (var sorter = Sorter.of(Codecs.TEXT, Codecs.INT).open()) {
            sorter.add(Text.of("a"), 1);
            sorted = sorter.sorted();
        }
        assertThatIllegalStateException().isThrownBy(() -> reader.apply(sorted));
    }

    @Test
    void addingEndsWhenTheResultIsAskedFor() {
        try (var sorter = Sorter.of(Codecs.INT, Codecs.INT).open()) {
            sorter.add(1, 2);
            Iterator<Map.Entry<Integer, Integer>> records = sorter.sorted().iterator();
            assertThatIllegalStateException().isThrownBy(() -> sorter.add(0, 0));
            assertThatIllegalStateException().isThrownBy(sorter::producer);
            assertThatIllegalStateException().isThrownBy(sorter::sorted);
            assertThat(records.next()).isEqualTo(entry(1, 2));
            assertThatThrownBy(records::next).isInstanceOf(NoSuchElementException.class);
            assertThat(records.hasNext()).isFalse();
        }
    }

    @Test
    void aRefusedRecordLeavesTheSorterAsItWas() {
        try (var sorter = Sorter.of(Codecs.STRING, Codecs.STRING).open()) {
            sorter.add("b", "1");
            assertThatNullPointerException().isThrownBy(() -> sorter.add(null, "x"));
            assertThatNullPointerException().isThrownBy(() -> sorter.add("x", null));
            assertThatThrownBy(() -> sorter.add("x", "\uD840")).isInstanceOf(CodecException.class);
            sorter.add("a", "2");
            assertThat(sorter.sorted().stream().toList()).containsExactly(entry("a", "2"), entry("b", "1"));
        }
    }

    @Test
    void aHandWrittenKeyInAnotherFormatThanItsOrdersIsRefused() {
        Codec<Integer> ints = Codecs.of(Integer.class, (number, out) -> out.writeInt(number), in -> in.readInt());
        try (var sorter = Sorter.of(ints).rawSortComparator(RawComparators.LONG).open()) {
            assertThatThrownBy(() -> sorter.add(1)).isInstanceOf(CodecException.class);
        }
    }

    @Test
    void aUsersTypeNeedsAnOrderOnlyToBeAKey() {
        Codec<List<Integer>> lists = Codecs.of(
                List.class,
                (list, out) -> list.forEach(out::writeInt),
                in -> IntStream.range(0, in.remaining() / 4)
                        .mapToObj(i -> in.readInt())
                        .collect(Collectors.toList()));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Sorter.of(lists).open())
                .withMessageContaining("no order");

        Map<Integer, List<Integer>> expected = new TreeMap<>();
        try (var sorter = Sorter.of(Codecs.INT, lists)
                .combine((earlier, later) -> {
                    earlier.addAll(later);
                    return earlier;
                })
                .settings(SMALL)
                .open()) {
            Random random = new Random(1);
            for (int i = 0; i < 150_000; i++) {
                int key = random.nextInt(-5000, 5000);
                sorter.add(key, List.of(i));
                expected.computeIfAbsent(key, k -> new ArrayList<>()).add(i);
            }
            assertThat(sorter.sorted().stream().toList()).isEqualTo(List.copyOf(expected.entrySet()));
            assertThat(sorter.statistics().spills()).isGreaterThan(3);
        }
    }

    @Test
    void eachProducersRecordsKeepTheirOrder() {
        int each = 60_000;
        try (var sorter = Sorter.of(Codecs.INT, Codecs.INT).settings(SMALL).open()) {
            List<CompletableFuture<Void>> threads = IntStream.range(1, 4)
                    .mapToObj(id -> CompletableFuture.runAsync(
                            () -> {
                                try (var producer = sorter.producer()) {
                                    IntStream.range(0, each).forEach(i -> producer.add(i % 101, id * each + i));
                                }
                            },
                            task -> new Thread(task).start()))
                    .toList();
            IntStream.range(0, each).forEach(i -> sorter.add(i % 101, i));
            threads.forEach(CompletableFuture::join);

            List<Map.Entry<Integer, Integer>> sorted = sorter.sorted().stream().toList();
            assertThat(sorted).hasSize(4 * each).isSortedAccordingTo(Map.Entry.comparingByKey());
            sorted.stream()
                    .collect(Collectors.groupingBy(record -> record.getValue() / each))
                    .forEach((id, own) -> assertThat(own)
                            .isEqualTo(IntStream.range(0, each)
                                    .mapToObj(i -> entry(i % 101, id * each + i))
                                    .sorted(Map.Entry.comparingByKey())
                                    .toList()));
        }
    }

    @Test
    void anOpenProducerHoldsBackTheResultAndLosesNothing() {
        try (var sorter =
                Sorter.of(Codecs.INT, Codecs.INT).combine(Integer::sum).open()) {
            sorter.add(1, 10);
            var producer = sorter.producer();
            producer.add(1, 5);
            assertThatIllegalStateException().isThrownBy(sorter::sorted).withMessageContaining("producer");
            producer.close();
            producer.close();
            assertThatIllegalStateException().isThrownBy(() -> producer.add(1, 1));
            assertThat(sorter.sorted().stream().toList()).containsExactly(entry(1, 15));
        }
    }

    @Test
    void aGroupMayBeLeftUnreadButNotReadLateOrTwice() {
        try (var sorter = Sorter.of(Codecs.TEXT, Codecs.INT).settings(SMALL).open()) {
            IntStream.range(0, 150_000).forEach(i -> sorter.add(Text.of("abc".charAt(i % 3) + "" + i % 2), i));
            var groups = sorter.sorted().groups(byFirstByte()).iterator();

            var partlyRead = groups.next();
            var members = partlyRead.iterator();
            assertThat(members.next()).isEqualTo(entry(Text.of("a0"), 0));
            assertThatIllegalStateException().isThrownBy(partlyRead::iterator);
            var unread = groups.next();
            assertThatIllegalStateException().isThrownBy(members::next);
            assertThat(groups.next().stream().count()).isEqualTo(50_000);
            assertThatIllegalStateException().isThrownBy(() -> unread.stream().count());
            assertThat(unread.key()).hasToString("b0");
            assertThat(groups.hasNext()).isFalse();
        }
    }

    @Test
    void aBuilderOpensIndependentSorters() {
        var builder = Sorter.of(Codecs.INT, Codecs.INT);
        try (var plain = builder.open();
                var distinct = builder.distinct().open()) {
            for (var sorter : List.of(plain, distinct)) {
                sorter.add(1, 1);
                sorter.add(1, 2);
            }
            assertThat(plain.sorted().stream().toList()).containsExactly(entry(1, 1), entry(1, 2));
            assertThat(distinct.sorted().stream().toList()).containsExactly(entry(1, 1));
        }
    }

    private static RawComparator byFirstByte() {
        return RawComparators.decoding(Codecs.TEXT, Comparator.comparing(text -> text.array()[text.offset()]));
    }

    private static <T> List<T> collect(Consumer<Consumer<T>> source) {
        List<T> list = new ArrayList<>();
        source.accept(list::add);
        return list;
    }
}
