package io.ringsort.buffer.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.Stages;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RingTest {
    private static final int CAPACITY = 1 << 20;

    private static Ring ring(double spillPercent) {
        return Stages.ring(SortSettings.defaults().sortMb(1).spillPercent(spillPercent));
    }

    /** The oracle is a map of which bytes are taken. Segments are released as late as the ring allows. */
    @ParameterizedTest
    @ValueSource(doubles = {0.05, 0.3, 0.8, 1.0})
    void nothingThatIsClaimedOrSealedOverlapsWhatHasNotBeenReleased(double spillPercent) {
        Random random = new Random(1);
        Deque<BitSet> sealed = new ArrayDeque<>();
        BitSet open = new BitSet();
        int mostSealed = 0;
        try (Ring ring = ring(spillPercent)) {
            for (int frame = 0; frame < 600; frame++) {
                int length = 2 + random.nextInt(random.nextInt(20) == 0 ? 500_000 : 20_000);
                int count = 1 + random.nextInt(Math.min(length / 2, 500));
                if (ring.isDue() || !ring.segmentCanTake(length, count)) {
                    releaseUntil(ring::hasRoomToSeal, ring, sealed);
                    Entries entries = ring.seal().entries();
                    for (int entry = 0; entry < 2 * entries.count(); entry++) {
                        take(entries.placeOf(entry), Entries.BYTES, open, sealed);
                    }
                    sealed.add(open);
                    open = new BitSet();
                }
                releaseUntil(() -> ring.hasRoomFor(length), ring, sealed);
                take(ring.claim(length, count), length, open, sealed);
                mostSealed = Math.max(mostSealed, sealed.size());
            }
        }
        assertThat(mostSealed).isGreaterThanOrEqualTo(spillPercent < 0.5 ? 3 : 1);
    }

    private static void releaseUntil(BooleanSupplier room, Ring ring, Deque<BitSet> sealed) {
        while (!room.getAsBoolean()) {
            ring.releaseOldest();
            sealed.remove();
        }
    }

    private static void take(long offset, int length, BitSet open, Deque<BitSet> sealed) {
        int from = (int) offset;
        boolean taken = !open.get(from, from + length).isEmpty();
        for (BitSet segment : sealed) {
            taken |= !segment.get(from, from + length).isEmpty();
        }
        if (taken || from + length > CAPACITY) {
            fail("%d bytes at %d are taken, or outside the ring", length, from);
        }
        open.set(from, from + length);
    }

    @Test
    void segmentThatCrossesTheEndHasASectionFromTheStartWhoseRecordsArriveLater() {
        try (Ring ring = ring(1)) {
            ring.claim(600_000, 1);
            ring.seal();
            ring.releaseOldest();
            long first = ring.claim(300_000, 5);
            long second = ring.claim(200_000, 2);
            Segment segment = ring.seal();

            assertThat(segment.sections()).containsExactly(new Segment.Section(first, 0), new Segment.Section(0, 5));
            assertThat(segment.arrival(second)).isGreaterThan(segment.arrival(first));
            assertThat(segment.bytes()).isEqualTo(500_000);
        }
    }
}
