package io.ringsort.buffer.internal.merge;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.spill.BlockReader;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.spill.RunStore;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.buffer.testing.Stages;
import io.ringsort.buffer.testing.Stages.Row;
import io.ringsort.codec.internal.WordOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangeCutterTest {
    private static final int RUNS = 5;
    private static final int PER_RUN = 30_000;
    private static final int RANGE_BYTES = 300_000;

    /** Returns the rows of each range, merged by a stable list sort. */
    private static List<List<Row>> cut(int keys, int partitions, SplitPolicy splitPolicy) {
        try (WorkerPool workers = Stages.workers(1)) {
            RunStore store = Stages.store(workers, SortSettings.defaults());
            BlockReader blocks = Stages.reader(workers, store, 32 << 20);
            List<Row> all = new ArrayList<>();
            List<Run> runs = new ArrayList<>();
            for (int run = 0; run < RUNS; run++) {
                List<Row> rows = Stages.sorted(Stages.rows(run, PER_RUN, keys, partitions));
                runs.add(Stages.spill(rows, 1 + run, store));
                all.addAll(rows);
            }
            long[] ends = runs.stream().mapToLong(Run::end).toArray();
            RangeCutter cutter = new RangeCutter(runs, new long[RUNS], ends, WordOrder.UNSIGNED, splitPolicy, blocks);
            List<List<Row>> ranges = new ArrayList<>();
            for (long[] from = new long[RUNS], to; from != ends; from = to) {
                to = Objects.requireNonNullElse(cutter.next(RANGE_BYTES), ends);
                List<Row> range = new ArrayList<>();
                for (int run = 0; run < RUNS; run++) {
                    range.addAll(Stages.drain(runs.get(run).read(from[run], to[run], blocks)));
                }
                ranges.add(Stages.sorted(range));
            }
            assertThat(ranges.stream().flatMap(List::stream).toList().equals(Stages.sorted(all)))
                    .isTrue();
            return ranges;
        }
    }

    @ParameterizedTest
    @CsvSource({"1000000, 1", "1, 1", "4, 2", "1000, 200"})
    void rangesAreOfAboutTheBytesAskedForHoweverOftenAKeyRepeats(int keys, int partitions) {
        List<List<Row>> ranges = cut(keys, partitions, SplitPolicy.RECORDS);

        assertThat(ranges.subList(0, ranges.size() - 1))
                .hasSizeGreaterThan(3)
                .extracting(range -> range.stream()
                        .mapToInt(row -> 2 + row.key().length() + row.value().length())
                        .sum())
                .allSatisfy(bytes -> assertThat(bytes).isBetween(RANGE_BYTES * 2 / 3, RANGE_BYTES * 3 / 2));
    }

    @ParameterizedTest
    @CsvSource({"KEYS, 9, 1", "KEYS, 2000, 2", "PARTITIONS, 1000, 9"})
    void coarserPolicyDividesNoKeyOrPartition(SplitPolicy splitPolicy, int keys, int partitions) {
        List<List<Row>> ranges = cut(keys, partitions, splitPolicy);
        Comparator<Row> order = splitPolicy == SplitPolicy.KEYS ? Row.ORDER : Comparator.comparingInt(Row::partition);

        assertThat(ranges).hasSizeGreaterThan(3);
        for (int i = 1; i < ranges.size(); i++) {
            List<Row> before = ranges.get(i - 1);
            assertThat(order.compare(
                            before.get(before.size() - 1), ranges.get(i).get(0)))
                    .isNegative();
        }
    }
}
