package io.ringsort.buffer.internal.merge;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.spill.BlockReader;
import io.ringsort.buffer.internal.spill.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergePlanTest {
    private static final int RUN_BYTES = 1 << 20;

    /** A plan looks only at sizes. */
    private record Sized(long bytes, int passes) implements Run {
        @Override
        public int largestBlock() {
            return Block.TARGET_BYTES;
        }

        @Override
        public long records() {
            throw new UnsupportedOperationException();
        }

        @Override
        public long end() {
            throw new UnsupportedOperationException();
        }

        @Override
        public long startOf(int partition, BlockReader blocks) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Reader read(long from, long to, BlockReader blocks) {
            throw new UnsupportedOperationException();
        }

        @Override
        public BlockSource fences(long from, BlockReader blocks) {
            throw new UnsupportedOperationException();
        }
    }

    @ParameterizedTest
    @CsvSource({"11, 10, 2", "90, 10, 2", "100, 10, 2", "101, 10, 3", "297, 32, 2", "2000, 64, 2"})
    void runsOfAlmostOneSizeTakeTheFewestPassesWithAUsualFactor(int count, int factor, int passes) {
        List<Run> runs = new ArrayList<>();
        new Random(count).ints(count, 0, RUN_BYTES / 100).forEach(extra -> runs.add(new Sized(RUN_BYTES + extra, 0)));

        for (MergePlan.Window window; (window = new MergePlan(runs, factor).next()) != null; ) {
            List<Run> merged = runs.subList(window.from(), window.to());
            Run result = new Sized(merged.stream().mapToLong(Run::bytes).sum(), MergePasses.passes(merged) + 1);
            merged.clear();
            merged.add(result);
        }

        assertThat(runs).hasSize(factor);
        assertThat(MergePasses.passes(runs) + 1).isEqualTo(passes);
    }
}
