package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codecs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The oracle is a pair of nested loops. */
@ExtendWith(LeakCheck.class)
class PresortedJoinTest {
    private final Sorter.Builder<Integer, Integer> descending =
            Sorter.of(Codecs.INT, Codecs.INT).sortComparator(Comparator.reverseOrder());

    /** A value's key is its tens. */
    private static List<Integer> values(long seed) {
        return new Random(seed)
                .ints(1500, 0, 9000)
                .boxed()
                .sorted(Comparator.comparing(value -> -value / 10))
                .toList();
    }

    private SortedRecords<Integer, Integer> byTens(Iterable<Integer> values) {
        return descending.presorted(values, value -> value / 10);
    }

    @Test
    void joinsListsStreamsFilesAndSortsAlike(@TempDir Path dir) {
        List<Integer> left = values(1);
        List<Integer> right = values(2);
        List<Joined<Integer, Integer, Integer>> all = new ArrayList<>();
        for (int value : left) {
            List<Integer> partners =
                    right.stream().filter(other -> other / 10 == value / 10).toList();
            (partners.isEmpty() ? Stream.of((Integer) null) : partners.stream())
                    .forEach(other -> all.add(new Joined<>(value / 10, value, other)));
        }
        right.stream()
                .filter(other -> left.stream().noneMatch(value -> value / 10 == other / 10))
                .forEach(other -> all.add(new Joined<>(other / 10, null, other)));
        all.sort(Comparator.comparing(row -> -row.key()));
        byTens(right).saveTo(dir.resolve("right"));
        RecordFile<Map.Entry<Integer, Integer>> file = RecordFile.open(dir.resolve("right"), Codecs.INT, Codecs.INT);

        assertThat(byTens(left).fullJoin(descending.presorted(file)).toList()).isEqualTo(all);
        assertThat(byTens(left.stream()::iterator).leftJoin(byTens(right)).toList())
                .isEqualTo(all.stream().filter(row -> row.left() != null).toList());
        try (Sorter<Integer, Integer> sorter = descending.open()) {
            left.forEach(value -> sorter.add(value / 10, value));
            assertThat(sorter.sorted().join(byTens(right)).toList())
                    .isEqualTo(all.stream()
                            .filter(row -> row.left() != null && row.right() != null)
                            .toList());
        }
    }

    /** The stray record is many blocks after the other side's end, and would have had a partner. */
    @Test
    void aSideThatIsOutOfOrderIsNamedEvenAfterTheOtherHasEnded() {
        List<Integer> stray = new ArrayList<>();
        for (int value = 9000; value > 0; value--) {
            stray.add(value);
        }
        stray.add(9000);

        try (var rows = byTens(stray).join(byTens(List.of(9000)))) {
            assertThatThrownBy(rows::toList)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessage("the left side of the join is out of order: its record 9001 comes before record 9000");
        }
        try (var rows = byTens(List.of(9000)).join(byTens(stray))) {
            assertThatThrownBy(rows::toList).hasMessageStartingWith("the right side of the join is out of order");
        }
    }

    @Test
    void closingTheJoinFreesALargeGroup() {
        List<Integer> ones = Collections.nCopies(100_000, 1);
        SortedRecords<Integer, Integer> left = byTens(ones);

        try (var rows = left.join(byTens(ones))) {
            assertThat(rows.findFirst()).contains(new Joined<>(0, 1, 1));
        }
        assertThatThrownBy(left::iterator).hasMessageContaining("closed");
    }
}
