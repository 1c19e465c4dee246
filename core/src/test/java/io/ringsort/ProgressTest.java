package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codecs;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(LeakCheck.class)
class ProgressTest {
    @Test
    void phasesFollowTheSortAndTheFractionTheReader() {
        AtomicReference<KeySorter<Integer>> self = new AtomicReference<>();
        Set<SortProgress.Phase> seenByComparator = ConcurrentHashMap.newKeySet();
        Comparator<Integer> watching = (left, right) -> {
            seenByComparator.add(self.get().progress().phase());
            return left.compareTo(right);
        };
        try (KeySorter<Integer> sorter =
                Sorter.of(Codecs.INT).sortComparator(watching).open()) {
            self.set(sorter);
            new Random(1).ints(50_000).forEach(sorter::add);
            assertThat(sorter.progress().phase()).isEqualTo(SortProgress.Phase.ADDING);
            assertThat(sorter.progress().fraction()).isEmpty();

            Iterator<Integer> keys = sorter.sorted().iterator();
            assertThat(seenByComparator).containsExactly(SortProgress.Phase.SORTING);
            for (int read = 0; keys.hasNext(); keys.next(), read++) {
                assertThat(sorter.progress().fraction().orElseThrow())
                        .isBetween(read / 50_000.0 - 0.1, read / 50_000.0);
            }
            assertThat(sorter.progress()).hasToString("DONE 100%");
        }
        assertThat(self.get().progress().phase()).isEqualTo(SortProgress.Phase.DONE);
    }

    @Test
    void sorterThatIsClosedEarlyHasStopped() {
        KeySorter<Integer> sorter = Sorter.of(Codecs.INT).open();
        sorter.close();
        assertThat(sorter.progress().phase()).isEqualTo(SortProgress.Phase.STOPPED);
    }

    @Test
    void sizeIsKnownUnlessMergingMayStillDropRecords() {
        try (var all = Sorter.of(Codecs.INT).open();
                var first = Sorter.of(Codecs.INT).limit(7).open();
                var distinct = Sorter.of(Codecs.INT).distinct().open()) {
            Stream.of(all, first, distinct)
                    .forEach(sorter -> IntStream.range(0, 20_000).forEach(n -> sorter.add(n % 30)));
            assertThat(all.sorted().size()).hasValue(20_000);
            assertThat(first.sorted().size()).hasValue(7);

            SortedKeys<Integer> keys = distinct.sorted();
            assertThat(keys.size()).isEmpty();
            keys.forEach(key -> {});
            assertThat(keys.size()).hasValue(30);
        }
    }
}
