package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.SettingException;
import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeySorterTest {
    private static final SortSettings SMALL = SortSettings.defaults().sortMb(1).sortFactor(3);
    private static final List<Long> NUMBERS =
            new Random(1).longs(150_000, -90_000, 90_000).boxed().toList();

    private record Visit(String site, long time, int arrival) {}

    @TempDir
    private Path directory;

    private final AtomicInteger closings = new AtomicInteger();

    @Test
    void aPlainComparatorSortsStably() {
        Comparator<Long> byLastDigits = Comparator.comparing(number -> number % 100);
        try (var sorted = Sorter.of(Codecs.VLONG)
                .sortComparator(byLastDigits)
                .settings(SMALL)
                .sort(NUMBERS.parallelStream())) {
            assertThat(sorted.toList())
                    .isEqualTo(NUMBERS.stream().sorted(byLastDigits).toList());
        }
    }

    @Test
    void aComparatorSeesWholeKeysThoughTheirObjectsAreReused() {
        Comparator<String> order = Comparator.comparing(String::length).thenComparing(Comparator.reverseOrder());
        try (var sorter = Sorter.of(Codecs.TEXT)
                .sortComparator(Comparator.comparing(Text::toString, order))
                .distinct()
                .settings(SMALL)
                .open()) {
            NUMBERS.forEach(number -> sorter.add(Text.of(number.toString())));
            List<String> sorted = new ArrayList<>();
            sorter.sorted().forEachReusing(text -> sorted.add(text.toString()));
            assertThat(sorted)
                    .isEqualTo(NUMBERS.stream()
                            .map(String::valueOf)
                            .distinct()
                            .sorted(order)
                            .toList());
        }
    }

    @Test
    void distinctKeepsTheFirstRecordAddedForEachKey() {
        List<Visit> visits = visits();
        TreeSet<Visit> firsts = new TreeSet<>(Comparator.comparing(Visit::time).reversed());
        visits.forEach(firsts::add);
        try (var sorted = Sorter.of(Codecs.ofRecord(Visit.class, "-time"))
                .distinct()
                .settings(SMALL)
                .sort(visits.stream())) {
            assertThat(sorted.toList()).isEqualTo(List.copyOf(firsts));
        }
    }

    @Test
    void recordsGroupByTheirFirstComponent() {
        List<Visit> visits = visits();
        try (var sorter = Sorter.of(Codecs.ofRecord(Visit.class, "site", "-time"))
                .settings(SMALL)
                .open()) {
            visits.forEach(sorter::add);
            var expected = visits.stream()
                    .sorted(Comparator.comparing(Visit::time).reversed())
                    .collect(Collectors.groupingBy(Visit::site));
            for (var group : sorter.sorted().groups(RawComparators.TEXT)) {
                List<Visit> members = expected.remove(group.key().site());
                assertThat(group.key()).isEqualTo(members.get(0));
                assertThat(group.stream().toList()).isEqualTo(members);
            }
            assertThat(expected).isEmpty();
        }
    }

    @Test
    void distinctSpansProducers() {
        try (var sorter =
                Sorter.of(Codecs.LONG.reversed()).distinct().settings(SMALL).open()) {
            var other = CompletableFuture.runAsync(() -> {
                try (var producer = sorter.producer()) {
                    NUMBERS.forEach(number -> producer.add(-number));
                }
            });
            NUMBERS.forEach(sorter::add);
            other.join();
            SortedKeys<Long> sorted = sorter.sorted();
            assertThat(sorted.stream().toList())
                    .isEqualTo(NUMBERS.stream()
                            .flatMap(number -> Stream.of(number, -number))
                            .distinct()
                            .sorted(Comparator.reverseOrder())
                            .toList());
            assertThatIllegalStateException().isThrownBy(sorted::iterator);
        }
    }

    @Test
    void closingASortedStreamClosesItsSorterAndItsInput() {
        try (var sorted =
                Sorter.of(Codecs.LONG).settings(SMALL.tempDirs(directory)).sort(watched(NUMBERS.stream()))) {
            assertThat(sorted.findFirst()).isEqualTo(NUMBERS.stream().min(Long::compare));
            assertThat(directory).isNotEmptyDirectory();
        }
        assertThat(directory).isEmptyDirectory();
        assertThat(closings).hasValue(1);
    }

    @Test
    void aStreamThatFailsIsClosedAndLeavesNothing() {
        Stream<Long> failing = Stream.concat(NUMBERS.stream(), Stream.of("x").map(Long::valueOf));
        assertThatThrownBy(() -> Sorter.of(Codecs.LONG)
                        .settings(SMALL.tempDirs(directory))
                        .sort(watched(failing)))
                .isInstanceOf(NumberFormatException.class);
        assertThat(directory).isEmptyDirectory();
        assertThat(closings).hasValue(1);
    }

    @Test
    void aStreamIsClosedIfNoSorterCanOpen() throws Exception {
        SortSettings settings = SMALL.tempDirs(Files.createFile(directory.resolve("a file")));
        assertThatThrownBy(() -> Sorter.of(Codecs.LONG).settings(settings).sort(watched(NUMBERS.stream())))
                .isInstanceOf(SettingException.class);
        assertThat(closings).hasValue(1);
    }

    private <T> Stream<T> watched(Stream<T> stream) {
        return stream.onClose(closings::incrementAndGet);
    }

    private static List<Visit> visits() {
        return IntStream.range(0, NUMBERS.size())
                .mapToObj(i -> new Visit("site" + NUMBERS.get(i) % 50, NUMBERS.get(i) / 10, i))
                .toList();
    }
}
