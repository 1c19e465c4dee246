package io.ringsort.buffer.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The counts that one run predicts are those of a second run. */
class ForecastTest {
    private static final Tuning CRAMPED = new Tuning(1, 0.2, 3);

    private static Snapshot run(Tuning tuning) {
        return Runs.run(Runs.engine(tuning), Runs.EVENLY, record -> 8);
    }

    private static Snapshot runWithOneHugeRecord(Tuning tuning) {
        return Runs.run(Runs.engine(tuning), Runs.EVENLY, record -> record == 7 ? 9 << 20 : 0);
    }

    @ParameterizedTest
    @CsvSource({"1, 0.2, 64", "1, 0.2, 16", "1, 0.8, 16", "2, 0.2, 32", "4, 0.5, 3", "8, 0.8, 3"})
    void predictsSpillsAndPasses(int sortMb, double spillPercent, int factor) {
        Tuning other = new Tuning(sortMb, spillPercent, factor);
        Forecast forecast = new Forecast(run(CRAMPED).observed(), other);
        Snapshot followed = run(other);

        assertThat(followed.spills()).isCloseTo(forecast.spills(), within(1L));
        assertThat(followed.mergePasses()).isEqualTo(forecast.mergePasses());
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.3, 0.8, 1.0})
    void ringThatShouldHoldEverythingDoesAndIsNotWasteful(double spillPercent) {
        int enough = (int) Forecast.sortMbForNoSpill(run(CRAMPED).observed(), spillPercent);
        Snapshot followed = run(new Tuning(enough, spillPercent, 3));

        assertThat(followed.spills()).isZero();
        assertThat(followed.advice()).isEmpty();
        assertThat(run(new Tuning(enough - 2, spillPercent, 3)).spills()).isPositive();
    }

    @Test
    void ringThatShouldHoldEverythingHoldsARecordThatWasLargerThanTheFirst() {
        int enough =
                (int) Forecast.sortMbForNoSpill(runWithOneHugeRecord(CRAMPED).observed(), 0.8);

        assertThat(runWithOneHugeRecord(new Tuning(enough, 0.8, 3)).spills()).isZero();
    }
}
