package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.Sweeps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads that nothing holds in step. */
class RaceTest {
    /** Wide enough for merges to be read ahead. */
    private static final List<Rec> WIDE = Sorts.numbered(6000, 1000, 2).stream()
            .map(rec -> new Rec(rec.partition(), rec.key(), Arrays.copyOf(rec.value(), 500)))
            .toList();

    private final Random random = new Random(24);

    @ParameterizedTest
    @EnumSource
    void twoClosesAtAnyMomentStopTheSort(Ending ending) {
        atAnyMoment(ending, sort -> {
            List<Background> closers =
                    Stream.generate(() -> new Background(sort::close)).limit(2).toList();
            Background.await(() -> closers.stream().anyMatch(RaceTest::hasStoppedTheSort));
            sort.letFinish();
            closers.forEach(Background::join);
            assertThat(sort.thread.outcome())
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("closed");
        });
    }

    /** A close waits for calls in flight only after it has stopped the sort. */
    private static boolean hasStoppedTheSort(Background closer) {
        return !closer.thread().isAlive() || closer.thread().getState() == Thread.State.WAITING;
    }

    @ParameterizedTest
    @EnumSource
    void interruptAtAnyMomentCancelsTheSort(Ending ending) {
        atAnyMoment(ending, sort -> {
            sort.thread.thread().interrupt();
            sort.letFinish();
            assertThat(sort.thread.outcome()).isInstanceOf(CancelledException.class);
            assertThat(sort.thread.endedInterrupted()).isTrue();
        });
    }

    private void atAnyMoment(Ending ending, Consumer<HeldSort> disturbance) {
        List<Rec> expected = Sorts.listSort(WIDE);
        long patience = 1_000_000;
        for (int round = 0; round < Sweeps.rounds(100); round++) {
            HeldSort sort = new HeldSort(ending, 2 + random.nextInt(7));
            LockSupport.parkNanos(random.nextLong(patience));
            disturbance.accept(sort);
            Sorts.assertSame(sort.output, expected.subList(0, sort.output.size()), "round " + round);
            // Settles on about the length of a sort, on whatever machine.
            patience = sort.output.isEmpty() ? patience * 3 / 2 : patience * 2 / 3;
        }
    }

    /** A sort that runs freely up to the middle of its output, and stays there, so that no disturbance comes too late. */
    private static final class HeldSort {
        final List<Rec> output = new ArrayList<>();
        final Background thread;
        private volatile boolean mayFinish;
        private Runnable latestClose = () -> {};
        private boolean closed;

        HeldSort(Ending ending, int threads) {
            BlockSink sink = block -> {
                Engines.into(output).accept(block);
                Background.await(() -> mayFinish || output.size() < WIDE.size() / 2);
            };
            thread = new Background(() -> ending.sort(
                    Engines.unsigned(SMALL.sortFactor(2).threads(threads)).partitions(2), WIDE, sink, this::opened));
        }

        private synchronized void opened(Runnable close) {
            latestClose = close;
            if (closed) {
                close.run();
            }
        }

        /** Closes the buffer or merge that is in use, and any later one. */
        void close() {
            Runnable close;
            synchronized (this) {
                closed = true;
                close = latestClose;
            }
            close.run();
        }

        void letFinish() {
            mayFinish = true;
        }
    }

    /** The JDK forgets a mapping for good if the interrupt comes while it is being made. */
    @Test
    void interruptWhileAFileIsBeingMappedLeaksNoMapping() {
        List<Rec> records = Sorts.numbered(8, 100, 1);
        for (int round = 0; round < Sweeps.rounds(200); round++) {
            try (Engine engine = Engines.unsigned(SMALL.spillPercent(1e-6)).open();
                    SortBuffer buffer = engine.openBuffer(1)) {
                Engines.collect(buffer.collector(), records);
                MergedRuns merged = buffer.finish();
                Background reader = new Background(() -> {
                    while (true) {
                        merged.open(0, 1, false).drainTo(block -> {});
                    }
                });
                LockSupport.parkNanos(500_000 + random.nextInt(500_000));

                reader.thread().interrupt();

                assertThat(reader.outcome()).isInstanceOf(CancelledException.class);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 32})
    void manyProducersLoseNothingAndKeepTheirOwnOrder(int threads) {
        List<List<Rec>> inputs = IntStream.range(0, 8)
                .mapToObj(producer -> Sorts.numbered(15_000 + producer, 50, 2).stream()
                        .map(rec -> new Rec(rec.partition(), rec.key(), Arrays.copyOf(rec.value(), 4 + producer)))
                        .toList())
                .toList();
        List<Rec> output = new ArrayList<>();
        try (SortBuffer buffer = Engines.unsigned(SMALL.sortFactor(3).threads(threads))
                .partitions(2)
                .openBuffer()) {
            inputs.stream()
                    .map(input -> new Background(() -> {
                        try (Collector collector = buffer.newCollector()) {
                            Engines.collect(collector, input);
                        }
                    }))
                    .toList()
                    .forEach(Background::join);
            buffer.finishInto(Engines.into(output));
        }

        Sorts.assertSame(output, Sorts.listSort(output), "all together");
        for (List<Rec> input : inputs) {
            int valueBytes = input.get(0).value().length;
            Sorts.assertSame(
                    output.stream()
                            .filter(rec -> rec.value().length == valueBytes)
                            .toList(),
                    Sorts.listSort(input),
                    "the producer with values of " + valueBytes + " bytes");
        }
    }

    @Test
    void manySortsAtOnceDoNotMeet() {
        IntStream.range(0, 12)
                .mapToObj(sort -> new Background(() -> Sorts.checkUnsigned(
                        SMALL.spillPercent(0.2)
                                .sortFactor(3)
                                .compress(sort % 2 == 0)
                                .encrypt(sort % 3 == 0),
                        3,
                        Sorts.numbered(25_000 + sort, 5000, 3))))
                .toList()
                .forEach(Background::join);
    }
}
