package io.ringsort.buffer.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.ring.Ring;
import io.ringsort.buffer.testing.Stages;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The advice on {@code spillper} rests on times, so its trigger and its promise are tested apart, without a clock. */
class EarlierSpillAdviceTest {
    private static final SortSettings TWO_THREADS =
            SortSettings.defaults().sortMb(8).threads(2);

    @Test
    void isGivenWhenTheCollectorWaitedLongForRoom() {
        assertThat(advice(TWO_THREADS, 1000, 600, 600))
                .singleElement()
                .asString()
                .startsWith("spillper=0.5 ");
    }

    @Test
    void isNotGivenWhereAnEarlierSpillWouldGainLittle() {
        assertThat(advice(TWO_THREADS, 1000, 100, 100)).as("a short wait").isEmpty();
        assertThat(advice(TWO_THREADS, 1000, 600, 0))
                .as("waits with room to spare")
                .isEmpty();
        assertThat(advice(TWO_THREADS, 100, 5000, 5000)).as("little to overlap").isEmpty();
        assertThat(advice(TWO_THREADS.spillPercent(0.5), 1000, 600, 600)).isEmpty();
    }

    @Test
    void followingItLetsAlmostAWholeSpillBeCollectedDuringTheOneBefore() {
        assertThat(shareCollectedDuringASpill(0.8)).isLessThan(0.3);
        assertThat(shareCollectedDuringASpill(0.5)).isGreaterThan(0.95);
    }

    private static List<String> advice(SortSettings code, long collectMillis, long waitMillis, long forRoomMillis) {
        Meter meter = new Meter(new Listener() {}, 1);
        meter.collectNanos.add(TimeUnit.MILLISECONDS.toNanos(collectMillis));
        meter.stallNanos.add(TimeUnit.MILLISECONDS.toNanos(waitMillis));
        meter.ringFullNanos.add(TimeUnit.MILLISECONDS.toNanos(forRoomMillis));
        return new Snapshot(meter, Settings.resolve(code, new Properties()), false).advice();
    }

    private static double shareCollectedDuringASpill(double spillPercent) {
        byte[] frame = new byte[4000];
        Ring ring = Stages.ring(TWO_THREADS.spillPercent(spillPercent));
        try {
            int before = 0;
            for (; !ring.isDue(); before++) {
                ring.claim(frame.length, 1);
            }
            ring.seal();
            int during = 0;
            for (; !ring.isDue() && ring.hasRoomFor(frame.length); during++) {
                ring.claim(frame.length, 1);
            }
            return (double) during / before;
        } finally {
            ring.close();
        }
    }
}
