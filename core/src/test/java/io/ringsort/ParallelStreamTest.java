package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.ChildJvm;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codecs;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(LeakCheck.class)
class ParallelStreamTest {
    private record Item(int rank, int place) {}

    private static final List<Item> ITEMS = IntStream.range(0, 60_000)
            .mapToObj(place -> new Item(place * 7919 % 13, place))
            .toList();

    private static KeySorter.Builder<Item> byRank(int threads) {
        return Sorter.of(Codecs.ofRecord(Item.class, "rank"))
                .settings(SortSettings.defaults().sortMb(1).threads(threads));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 9})
    void equalKeysKeepTheOrderOfAnyOrderedSource(int threads) {
        List<Supplier<Stream<Item>>> sources = List.of(
                ITEMS::parallelStream,
                () -> new LinkedList<>(ITEMS).parallelStream(),
                () -> Stream.iterate(0, n -> n < ITEMS.size(), n -> n + 1)
                        .parallel()
                        .map(ITEMS::get),
                () -> IntStream.range(0, 6)
                        .parallel()
                        .boxed()
                        .flatMap(part -> ITEMS.subList(10_000 * part, 10_000 * (part + 1)).stream()),
                () -> ITEMS.parallelStream()
                        .sorted(Comparator.comparing(Item::place))
                        .filter(item -> item.place() >= 0));
        List<Item> expected =
                ITEMS.stream().sorted(Comparator.comparing(Item::rank)).toList();
        for (Supplier<Stream<Item>> source : sources) {
            try (Stream<Item> all = byRank(threads).sort(source.get());
                    Stream<Item> top = byRank(threads).limit(50).sort(source.get());
                    Stream<Item> firsts = byRank(threads).distinct().sort(source.get())) {
                assertThat(all.toList().equals(expected)).isTrue();
                assertThat(top.toList()).isEqualTo(expected.subList(0, 50));
                assertThat(firsts.toList())
                        .isEqualTo(ITEMS.stream()
                                .limit(13)
                                .sorted(Comparator.comparing(Item::rank))
                                .toList());
            }
        }
    }

    /** No element past the first thousand gets on until three threads are in the stream's stages at once. */
    @Test
    void stagesRunOnAllThreads() {
        Set<Thread> inside = ConcurrentHashMap.newKeySet();
        Stream<Item> meeting = ITEMS.parallelStream().peek(item -> {
            if (item.place() > 1000) {
                inside.add(Thread.currentThread());
                Background.await(() -> inside.size() >= 3);
            }
        });
        try (Stream<Item> sorted = byRank(3).sort(meeting)) {
            assertThat(sorted.toList()).hasSameSizeAs(ITEMS);
        }
    }

    @Test
    void failureOfAStageReachesTheCallerAndClosesTheStream() {
        AtomicBoolean closed = new AtomicBoolean();
        Stream<Item> failing = ITEMS.parallelStream()
                .filter(item -> 1 / (item.place() - 40_000) < 9)
                .onClose(() -> closed.set(true));

        assertThatThrownBy(() -> byRank(4).sort(failing)).isInstanceOf(ArithmeticException.class);
        assertThat(closed).isTrue();
    }

    @Test
    void linesOfAReaderAreSortedInASmallHeap() throws Exception {
        assertThat(ChildJvm.with("-Xmx48m").run(LongLines.class)).isEqualToIgnoringNewLines("1200000");
    }

    /** As {@code BufferedReader.lines} does, it makes its stream from an iterator. */
    static final class LongLines {
        public static void main(String[] arguments) {
            String padding = "x".repeat(500);
            Iterator<String> lines =
                    IntStream.range(0, 1_200_000).mapToObj(i -> i + padding).iterator();
            Stream<String> parallel =
                    StreamSupport.stream(Spliterators.spliteratorUnknownSize(lines, Spliterator.ORDERED), true);
            var sorter =
                    Sorter.of(Codecs.STRING).settings(SortSettings.defaults().threads(4));
            System.out.println(
                    sorter.sort(parallel.map(line -> line.substring(0, 8))).count());
        }
    }
}
