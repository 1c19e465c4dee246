package io.ringsort.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.codec.RawComparators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each piece of advice is followed, and must bring what it said. One thread, so that none depends on timing. */
class AdviceTest {
    private static final SortSettings SMALL = SortSettings.defaults().sortMb(1).threads(1);
    private static final SortSettings ROOMY = SMALL.sortMb(64);

    @Test
    void wellTunedRunGetsNone() {
        assertThat(run(ROOMY, records(200_000, 200_000), 8).advice()).isEmpty();
        assertThat(run(ROOMY, records(200_000, 500), 8, AdviceTest::combining).advice())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.3, 0.8, 1.0})
    void advisedSortMbAvoidsSpillingAndIsNotWasteful(double spillPercent) {
        SortSettings settings = SMALL.spillPercent(spillPercent);
        List<Rec> records = records(200_000, 200_000);
        int advised = advised(run(settings, records, 8), "sortmb");

        SortStatistics followed = run(settings.sortMb(advised), records, 8);

        assertThat(followed.spills()).isZero();
        assertThat(followed.advice()).isEmpty();
        assertThat(run(settings.sortMb(advised - 2), records, 8).spills()).isPositive();
    }

    @Test
    void advisedSortMbHoldsARecordThatWasLargerThanTheRing() {
        List<Rec> records = records(1000, 1000);
        records.add(new Rec(0, new byte[1], new byte[3 << 20]));

        int advised = advised(run(SMALL, records, 1), "sortmb");

        assertThat(run(SMALL.sortMb(advised), records, 1).spills()).isZero();
    }

    @Test
    void advisedFactorIsTheSmallestThatMergesInOnePass() {
        List<Rec> records = records(200_000, 200_000);
        SortStatistics first = run(SMALL.sortFactor(3), records, 8);
        int advised = advised(first, "io.sort.factor");

        SortStatistics followed = run(SMALL.sortFactor(advised), records, 8);

        assertThat(first.mergePasses()).isGreaterThan(1);
        assertThat(followed.mergePasses()).isOne();
        assertThat(followed.advice()).noneMatch(advice -> advice.startsWith("io.sort.factor"));
        assertThat(run(SMALL.sortFactor(advised - 1), records, 8).mergePasses()).isEqualTo(2);
    }

    @Test
    void namesASkewedPartitionUntilItIsSpread() {
        List<Rec> even = records(300_000, 300_000);
        List<Rec> skewed = even.stream()
                .map(rec -> new Rec(rec.partition() < 6 ? 5 : rec.partition(), rec.key(), rec.value()))
                .toList();

        assertThat(run(ROOMY, skewed, 8).advice()).singleElement().asString().startsWith("Partition 5 holds 75%");
        assertThat(run(ROOMY, even, 8).advice()).isEmpty();
    }

    @Test
    void namesACombinerWithoutWhichTheResultIsTheSame() {
        List<Rec> records = records(50_000, 50_000);

        SortStatistics combined = run(ROOMY, records, 8, AdviceTest::combining);

        assertThat(combined.advice()).singleElement().asString().startsWith("The combiner removed 0 of 50000");
        assertThat(combined.asMap().get("output_records"))
                .isEqualTo(run(ROOMY, records, 8).asMap().get("output_records"));
    }

    @Test
    void namesAComparatorUntilItIsOnTheRadixPath() {
        List<Rec> records = records(50_000, 50_000);
        try (MapOutputBuffer opaque = MapOutputBuffer.builder(Sorts.OPAQUE)
                        .partitions(8)
                        .settings(ROOMY)
                        .open();
                MapOutputBuffer radix = Sorts.unsigned(ROOMY).partitions(8).open()) {
            Sorts.assertSame(Sorts.sort(radix, records, 8), Sorts.sort(opaque, records, 8), "either order");

            assertThat(opaque.statistics().advice()).singleElement().asString().contains("off the radix path");
            assertThat(radix.statistics().advice()).isEmpty();
        }
    }

    private static MapOutputBuffer.Builder combining(MapOutputBuffer.Builder builder) {
        return builder.combine(Sorts.raw(Sorts.FIRST_AND_LAST));
    }

    private static List<Rec> records(int count, int keys) {
        List<Rec> records = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            records.add(new Rec(
                    i % keys % 8, Sorts.intBytes(Integer.reverse(i % keys)), Arrays.copyOf(Sorts.intBytes(i), 8)));
        }
        return records;
    }

    private static SortStatistics run(SortSettings settings, List<Rec> records, int partitions) {
        return run(settings, records, partitions, UnaryOperator.identity());
    }

    private static SortStatistics run(
            SortSettings settings, List<Rec> records, int partitions, UnaryOperator<MapOutputBuffer.Builder> change) {
        List<Rec> fitted = records.stream()
                .map(rec -> new Rec(rec.partition() % partitions, rec.key(), rec.value()))
                .toList();
        try (MapOutputBuffer buffer = change.apply(MapOutputBuffer.builder(RawComparators.UNSIGNED))
                .partitions(partitions)
                .settings(settings)
                .open()) {
            Sorts.sort(buffer, fitted, partitions);
            return buffer.statistics();
        }
    }

    private static int advised(SortStatistics run, String setting) {
        String advice = run.advice().stream()
                .filter(sentence -> sentence.startsWith(setting + "="))
                .findFirst()
                .orElseThrow();
        return Integer.parseInt(advice.substring(setting.length() + 1, advice.indexOf(' ')));
    }
}
