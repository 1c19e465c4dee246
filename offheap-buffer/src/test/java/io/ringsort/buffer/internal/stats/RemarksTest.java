package io.ringsort.buffer.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.internal.spi.Combiner;
import io.ringsort.buffer.internal.stats.Snapshot.UsersCode;
import io.ringsort.codec.internal.ByteSink;
import java.time.Duration;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

/** The advice that proposes no setting. Each run is said to have taken no time or an hour, so no test depends on a clock. */
class RemarksTest {
    private static final UsersCode NONE = new UsersCode(false, false, Duration.ZERO);
    private static final double HOUR = 3600;

    private static Snapshot run(IntUnaryOperator partitionOf) {
        Combiner idle = (in, out) -> {
            while (in.next()) {
                ByteSink record = out.begin();
                record.write(in.array(), in.keyOffset(), in.keyLength());
                out.endKey();
                record.write(in.array(), in.valueOffset(), in.valueLength());
                out.commit();
            }
        };
        return Runs.run(Runs.engine(new Tuning(1, 0.8, 64)).combiner(idle), partitionOf, record -> 8);
    }

    private static List<String> advice(Snapshot run, UsersCode code, double seconds) {
        return advice(run, code, seconds, 1);
    }

    private static List<String> advice(Snapshot run, UsersCode code, double seconds, int threads) {
        RunProfile.Seconds times = new RunProfile.Seconds(seconds, 0, 0, 0, 0, 0, 0, 0);
        return new Advisor(run, new RunProfile(run.observed().tuning(), threads, 1, 0, 0, 0, 2, 0, times), code)
                .advise();
    }

    @Test
    void namesASkewedPartitionUntilItIsSpread() {
        assertThat(advice(run(i -> i % 8 < 6 ? 5 : i % 8), NONE, HOUR))
                .singleElement()
                .asString()
                .startsWith("Partition 5 holds 75%");
        assertThat(advice(run(Runs.EVENLY), NONE, 0)).isEmpty();
    }

    @Test
    void namesAnIdleCombinerOrAComparatorOnlyIfItIsMuchOfTheRun() {
        Snapshot run = run(Runs.EVENLY);

        assertThat(advice(run, new UsersCode(true, true, Duration.ZERO), 0))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("The combiner removed 0 of " + Runs.RECORDS),
                        second -> assertThat(second).contains("off the radix path"));
        assertThat(advice(run, new UsersCode(true, true, Duration.ZERO), HOUR)).isEmpty();
    }

    @Test
    void namesThreadSafeOnlyIfOtherThreadsCouldHaveSavedMuchOfTheRun() {
        Snapshot run = run(Runs.EVENLY);
        UsersCode slow = new UsersCode(false, false, Duration.ofMinutes(30));

        assertThat(advice(run, slow, HOUR, 2)).singleElement().asString().contains("ringsort.threadsafe=true");
        assertThat(advice(run, slow, HOUR, 1)).isEmpty();
        assertThat(advice(run, slow, 10 * HOUR, 2)).isEmpty();
    }
}
