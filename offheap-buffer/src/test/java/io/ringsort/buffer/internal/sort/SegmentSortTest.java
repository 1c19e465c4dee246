package io.ringsort.buffer.internal.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.ring.Ring;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.buffer.testing.Stages;
import io.ringsort.buffer.testing.Stages.Row;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.WordOrder;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SegmentSortTest {
    private static final int COUNT = 150_000;

    enum Keys {
        RANDOM(random -> Long.toString(random.nextLong(), 36)),
        FEW(random -> "same first words " + random.nextInt(3)),
        /** Nine in ten fall in one bucket at every digit, so that the split goes on with that one many times. */
        ONE_HEAVY_BRANCH(random -> "m".repeat((int) (-10 * Math.log(1 - random.nextDouble()))) + random.nextInt(10)),
        /** Longer than one visit reaches, and left early by a rare key that only some slices have. */
        LONG_PREFIX(random -> "p".repeat(random.nextInt(40_000) == 0 ? 270 : 300) + random.nextInt(1000));

        final Function<Random, String> next;

        Keys(Function<Random, String> next) {
            this.next = next;
        }
    }

    @ParameterizedTest(name = "{0}, {1} partitions, {2} threads")
    @CsvSource({
        "RANDOM, 1, 1",
        "RANDOM, 200, 32",
        "FEW, 1, 4",
        "FEW, 3, 2",
        "ONE_HEAVY_BRANCH, 1, 3",
        "LONG_PREFIX, 1, 8"
    })
    void radixSortAgreesWithAStableListSort(Keys keys, int partitions, int threads) {
        List<Row> rows = rows(keys, partitions);
        assertThat(sort(rows, WordOrder.UNSIGNED, threads).equals(Stages.sorted(rows)))
                .isTrue();
    }

    /** The order is of the last bytes, which no guess finds, so all the work is left to the merges. */
    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void mergeSortAgreesWithAStableListSort(int threads) {
        List<Row> rows = rows(Keys.RANDOM, 1);
        RawComparator byLastByte =
                Comparator.<DirectBuffer>comparingInt(key -> key.getByte(key.capacity() - 1))::compare;
        List<Row> expected = rows.stream()
                .sorted(Comparator.comparingInt(
                        row -> row.key().charAt(row.key().length() - 1)))
                .toList();

        assertThat(sort(rows, KeyOrder.of(byLastByte), threads).equals(expected))
                .isTrue();
    }

    private static List<Row> rows(Keys keys, int partitions) {
        Random random = new Random(keys.ordinal());
        return IntStream.range(0, COUNT)
                .mapToObj(i -> new Row(random.nextInt(partitions), keys.next.apply(random), Integer.toString(i)))
                .toList();
    }

    private static List<Row> sort(List<Row> rows, KeyOrder order, int threads) {
        try (Ring ring = Stages.ring(SortSettings.defaults());
                WorkerPool workers = Stages.workers(threads)) {
            ring.memory().extend(64 << 20);
            for (int from = 0; from < rows.size(); from += 1000) {
                ByteSink frame = Stages.frame(rows.subList(from, from + 1000));
                ring.fill(ring.claim(frame.length(), 1000), frame.array(), 0, frame.length());
            }
            return Stages.drain(new SegmentSort(order, 256, Trailer.of(256), ring.memory(), workers)
                    .sort(ring.seal())
                    .slice(0, rows.size()));
        }
    }
}
