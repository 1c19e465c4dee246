package io.ringsort.buffer.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.internal.stats.RunProfile.Seconds;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is proposed rests on times, so the runs here are described, and no clock is read. */
class TunerTest {
    private static final long MACHINE_MB = 16_000;
    private static final Tuning DEFAULTS = new Tuning(100, 0.8, 64);

    private static RunProfile run(Tuning tuning, int buffers, long chargeMb, Seconds seconds) {
        long spills = buffers * (long) ((double) chargeMb / buffers / tuning.sortMb() / tuning.spillPercent());
        return new RunProfile(tuning, 2, buffers, spills, chargeMb << 20, (chargeMb << 20) / buffers, 250, 0, seconds);
    }

    /** Ten seconds, in which no collector waited. */
    private static Seconds busy(double writing, double passes, double lastMerge) {
        return new Seconds(10, 3, 0, 0, 4, writing, passes, lastMerge);
    }

    private static List<String> advice(RunProfile run) {
        Tuner tuner = new Tuner(run);
        int passes = new Forecast(run, run.tuning()).mergePasses();
        return tuner.best(MACHINE_MB).map(best -> tuner.describe(best, passes)).orElse(List.of());
    }

    @Test
    void fewSpillsToThePageCacheGetNone() {
        assertThat(advice(run(DEFAULTS, 2, 340, busy(0.2, 0, 2)))).isEmpty();
        assertThat(advice(run(DEFAULTS, 1, 1300, busy(1, 0, 3)))).isEmpty();
    }

    @Test
    void slowDiskGetsARingForEverythingWithItsWholePrice() {
        assertThat(advice(run(DEFAULTS, 2, 340, busy(8, 0, 2))))
                .containsExactly(
                        "sortmb=217 would hold all that is collected; it is 100 now.",
                        "With that, expect about 0 spills (now 4) and 1 merge pass (now 1), and to save 4.04 s of 10.00 s."
                                + " Each of 2 threads has a buffer, so they take 434 MiB in all, not 200.");
    }

    @Test
    void buffersNeverGetMoreThanHalfOfTheMachine() {
        RunProfile run = run(DEFAULTS, 2, 9000, new Seconds(1000, 30, 0, 0, 900, 900, 300, 200));

        assertThat(new Tuner(run).best(MACHINE_MB).orElseThrow().tuning().sortMb())
                .isLessThanOrEqualTo(4000);
    }

    @Test
    void lowSpillperIsRaisedBeforeMemoryIs() {
        List<String> advice = advice(run(new Tuning(100, 0.1, 10), 1, 400, busy(1, 3, 2)));

        assertThat(advice).hasSize(2).first().asString().startsWith("spillper=0.8 ");
        assertThat(advice).last().asString().contains("5 spills (now 40)").endsWith("100 MiB, as now.");
    }

    @Test
    void manyPassesGetAFactorAlongWithMemory() {
        assertThat(advice(run(new Tuning(1, 0.8, 3), 1, 283, busy(3, 6, 1))))
                .anyMatch(sentence -> sentence.startsWith("io.sort.factor="))
                .last()
                .asString()
                .contains("these together", "1 merge pass (now 6)");
    }

    @Test
    void ringThatAPoolSizesGetsOnlyAFactor() {
        RunProfile pooled = new RunProfile(new Tuning(100, 0.1, 2), 2, 1, 30, 0, 0, 250, 0, busy(3, 6, 1));

        assertThat(advice(pooled)).hasSize(2).first().asString().startsWith("io.sort.factor=32 ");
    }

    @Test
    void earlierSpillIsProposedOnlyWhereThreadsWereIdle() {
        Tuning late = new Tuning(100, 1, 64);

        assertThat(advice(run(late, 1, 800, new Seconds(10, 6, 2.5, 2.5, 5, 0.5, 0, 1.5))))
                .hasSize(2)
                .first()
                .asString()
                .startsWith("spillper=0.5 ");
        assertThat(advice(run(late, 1, 800, new Seconds(10, 6, 2.5, 0, 2.5, 0.5, 0, 1.5))))
                .as("no thread in the background")
                .isEmpty();
        assertThat(advice(run(late, 1, 800, new Seconds(10, 1, 7, 7, 14, 0.5, 0, 2))))
                .as("little to overlap")
                .isEmpty();
    }
}
