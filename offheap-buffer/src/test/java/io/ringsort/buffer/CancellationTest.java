package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.buffer.testing.Background;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How soon a sort stops is counted in the work that it still does, which a busy machine does not change. */
class CancellationTest {
    /** A few milliseconds' worth, even for a comparator that decodes both keys. */
    private static final long PROMPT_COMPARISONS = 40_000;

    private final Thread caller = Thread.currentThread();

    private static void assertCancelled(Runnable sort) {
        try {
            assertThatThrownBy(sort::run).isInstanceOf(CancelledException.class);
            assertThat(Thread.currentThread().isInterrupted()).isTrue();
        } finally {
            Thread.interrupted();
        }
    }

    /** The first two never spill. In the last, half of the comparisons are the merges'. */
    @ParameterizedTest
    @CsvSource({"1.0, 1", "1.0, 2000", "0.003, 1"})
    void interruptWhileSortingOrMergingStopsPromptly(double spillPercent, int partitions) {
        List<Rec> records = Sorts.numbered(100_000, 1 << 30, partitions);
        SortSettings settings =
                SMALL.sortMb(8).spillPercent(spillPercent).sortFactor(4).threads(1);
        AtomicLong comparisons = new AtomicLong();
        AtomicLong interruptAt = new AtomicLong(-1);
        RawComparator order = (left, right) -> {
            if (comparisons.incrementAndGet() == interruptAt.get()) {
                caller.interrupt();
            }
            return Integer.compare(Sorts.asInt(left), Sorts.asInt(right));
        };
        Runnable sort =
                () -> Ending.PUSHED.sort(Engines.builder(order, settings).partitions(partitions), records, block -> {});
        sort.run();
        long total = comparisons.get();

        for (int tenths = 0; tenths < 10; tenths++) {
            comparisons.set(0);
            interruptAt.set(1 + total * tenths / 10);

            assertCancelled(sort);

            assertThat(comparisons.get() - interruptAt.get())
                    .as("at %d0%%", tenths)
                    .isLessThan(PROMPT_COMPARISONS);
        }
    }

    /** The radix sort calls no code of a user's, but each of its checks is a heartbeat. */
    @Test
    void radixSortStopsAtItsNextHeartbeat() {
        List<Rec> records = Sorts.numbered(300_000, 1 << 30, 1);
        AtomicLong beats = new AtomicLong();
        AtomicLong interruptAt = new AtomicLong(-1);
        Engine.Builder engine = Engines.builder(
                        RawComparators.INT, SMALL.sortMb(8).threads(1))
                .listener(new Listener() {
                    @Override
                    public void heartbeat() {
                        if (beats.incrementAndGet() == interruptAt.get()) {
                            caller.interrupt();
                        }
                    }
                });
        Runnable sort = () -> Ending.PUSHED.sort(engine, records, block -> {});
        sort.run();
        long total = beats.get();
        assertThat(total).isGreaterThan(100);

        for (int tenths = 0; tenths < 10; tenths++) {
            beats.set(0);
            interruptAt.set(1 + total * tenths / 10);

            assertCancelled(sort);

            assertThat(beats).hasValue(interruptAt.get());
        }
    }

    @Test
    void interruptWakesACollectorThatWaitsForASpill() {
        List<Rec> records = Sorts.numbered(100_000, 1 << 30, 1);
        AtomicBoolean collectorReturned = new AtomicBoolean();
        try (SortBuffer buffer = Engines.unsigned(SMALL)
                .combiner((in, out) -> {
                    if (Thread.currentThread() != caller) {
                        Background.await(() -> Background.isWaiting(caller));
                        caller.interrupt();
                        Background.await(collectorReturned::get);
                    }
                })
                .openBuffer()) {
            assertCancelled(() -> {
                while (true) {
                    Engines.collect(buffer.collector(), records);
                }
            });
            collectorReturned.set(true);

            assertThatThrownBy(buffer::finish).isInstanceOf(CancelledException.class);
        }
    }

    @Test
    void interruptWakesAProducerThatWaitsForAnother() {
        List<Rec> records = Sorts.numbered(100_000, 1 << 30, 1);
        AtomicReference<SortBuffer> self = new AtomicReference<>();
        AtomicReference<Throwable> ofWaiter = new AtomicReference<>();
        try (SortBuffer buffer = Engines.unsigned(SMALL.threads(1))
                .combiner((in, out) -> {
                    Background waiter =
                            new Background(() -> Engines.collect(self.get().newCollector(), records));
                    Background.await(() -> Background.isWaiting(waiter.thread()));
                    waiter.thread().interrupt();
                    ofWaiter.set(waiter.outcome());
                })
                .openBuffer()) {
            self.set(buffer);

            assertThatThrownBy(() -> Engines.collect(buffer.collector(), records))
                    .isInstanceOf(CancelledException.class)
                    .isSameAs(ofWaiter.get());
        }
    }

    @Test
    void interruptIsNoticedThoughEveryRecordFoldsAway() {
        try (MapOutputBuffer buffer = Sorts.unsigned(SMALL)
                .combine(Sorts.raw((earlier, later) -> earlier))
                .open()) {
            caller.interrupt();

            assertCancelled(() ->
                    Sorts.collect(buffer, Collections.nCopies(100_000, new Rec(0, new byte[1], new byte[8]))));
        }
    }
}
