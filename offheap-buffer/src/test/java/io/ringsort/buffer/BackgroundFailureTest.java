package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.testing.Background;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class BackgroundFailureTest {
    private final List<Rec> records = Sorts.numbered(200_000, 1 << 30, 1);
    private final RuntimeException cause = new ArithmeticException("the combiner's own");
    private final Thread collector = Thread.currentThread();
    private final AtomicInteger spillsBegun = new AtomicInteger();

    @Test
    void combinerThatThrowsWakesACollectorThatWaitsOnAFullRing() {
        AtomicBoolean collectorWasWaiting = new AtomicBoolean();
        try (SortBuffer buffer = Engines.unsigned(SMALL)
                .combiner((in, out) -> {
                    // The collector runs a spill itself if it gets there first, and then nobody waits.
                    if (spillsBegun.incrementAndGet() >= 2 && Thread.currentThread() != collector) {
                        Background.await(() -> Background.isWaiting(collector));
                        collectorWasWaiting.set(true);
                        throw cause;
                    }
                    Engines.COPY.combine(in, out);
                })
                .openBuffer()) {
            assertThatThrownBy(() -> {
                        while (true) {
                            Engines.collect(buffer.collector(), records);
                        }
                    })
                    .isSameAs(cause);

            assertThat(collectorWasWaiting).isTrue();
            assertThatThrownBy(() -> Engines.collect(buffer.collector(), records))
                    .isSameAs(cause);
            assertThatThrownBy(buffer::finish).isSameAs(cause);
        }
    }

    @Test
    void failureWhileTheCollectorIsAwayIsThrownByItsNextCall() {
        try (SortBuffer buffer = Engines.unsigned(SMALL)
                .combiner((in, out) -> {
                    spillsBegun.incrementAndGet();
                    throw cause;
                })
                .openBuffer()) {
            assertThatThrownBy(() -> {
                        Engines.collect(buffer.collector(), records.subList(0, 22_000));
                        Background.await(() -> spillsBegun.get() > 0);
                        buffer.finish();
                    })
                    .isSameAs(cause);
        }
    }
}
