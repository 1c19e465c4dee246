package io.ringsort.buffer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ringsort.buffer.testing.ChildJvm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A part of the ring goes from the collector to a spill, and comes back only when that has finished with it. */
class HandOverTest {
    /** For each fork. Raise it for a thorough run. */
    private static final int JCSTRESS_MILLIS = Integer.getInteger("jcstress.millis", 500);

    /** Each has bytes of its own, so any overlap in the ring shows. */
    static List<Rec> recordsOf(int... valueBytes) {
        List<Rec> records = new ArrayList<>();
        for (int i = 0; i < valueBytes.length; i++) {
            byte[] value = new byte[valueBytes[i]];
            Arrays.fill(value, (byte) (i + 1));
            records.add(new Rec(0, new byte[] {(byte) -i}, value));
        }
        return records;
    }

    /** With one thread a spill runs only once the collector cannot go on, which is the worst that timing can do. */
    @ParameterizedTest
    @ValueSource(doubles = {0.2, 0.6, 1.0})
    void everySequenceOfSizesSurvivesTheLatestPossibleSpills(double spillPercent) {
        int[] sizes = {70 << 10, 260 << 10, (512 << 10) - 40, 700 << 10};
        for (int sequence = 0; sequence < 4 * 4 * 4 * 4; sequence++) {
            List<Rec> records = recordsOf(
                    sizes[sequence & 3], sizes[sequence >> 2 & 3], sizes[sequence >> 4 & 3], sizes[sequence >> 6], 10);
            List<Rec> output = new ArrayList<>();

            Ending.PUSHED.sort(
                    Engines.unsigned(Sorts.SMALL.spillPercent(spillPercent).threads(1))
                            .storage(new HeapStorage()),
                    records,
                    Engines.into(output));

            Sorts.assertSame(output, Sorts.listSort(records), records);
        }
    }

    @Test
    void jcstressSeesNoForbiddenOutcome(@TempDir Path reports) throws Exception {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "jcstress needs a core for each actor");
        String options = "-v -c 2 -f 1 -iters 1 -sc false -af NONE -hs 128 -pth false -strideSize 4 -strideCount 2"
                + " -spinStyle THREAD_YIELD -jvmArgs -XX:+UseSerialGC -time " + JCSTRESS_MILLIS;

        String report = ChildJvm.run(ChildJvm.with()
                .command(org.openjdk.jcstress.Main.class, (Object[]) options.split(" "))
                .directory(reports.toFile()));

        assertThat(report)
                .contains("CollectorAndSpiller", "TwoProducers", "SortAndClose")
                .containsPattern(" ([1-9]\\d*) planned; \\1 passed, 0 failed, 0 soft errs, 0 hard errs");
    }
}
