package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.internal.Collector;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.testing.Background;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads that nothing holds in step. Each test lists the outcomes that are allowed. */
class RaceTest {
    /** Wide enough for merges to be read ahead. */
    private static final List<Rec> WIDE = Sorts.numbered(6000, 1000, 2).stream()
            .map(rec -> new Rec(rec.partition(), rec.key(), Arrays.copyOf(rec.value(), 500)))
            .toList();

    private final Random random = new Random(24);

    @ParameterizedTest
    @EnumSource
    void twoClosesAtAnyMomentStopTheSortOrComeTooLate(Ending ending) {
        List<Rec> expected = Sorts.listSort(WIDE);
        long patience = 1_000_000;
        for (int round = 0; round < 60; round++) {
            AtomicReference<Runnable> close = new AtomicReference<>(() -> {});
            List<Rec> output = new ArrayList<>();
            Background sort = new Background(() -> ending.sort(
                    Engines.unsigned(SMALL.sortFactor(2).threads(3)).partitions(2),
                    WIDE,
                    Engines.into(output),
                    close::set));
            LockSupport.parkNanos(random.nextLong(patience));

            Background second = new Background(close.get());
            close.get().run();

            second.join();
            Throwable thrown = sort.outcome();
            if (thrown != null) {
                assertThat(thrown).isInstanceOf(IllegalStateException.class).hasMessageContaining("closed");
            }
            Sorts.assertSame(output, thrown == null ? expected : expected.subList(0, output.size()), thrown);
            // Settles on about the length of a sort, on whatever machine.
            patience = output.isEmpty() ? patience * 5 / 4 : patience * 3 / 4;
        }
    }

    @ParameterizedTest
    @EnumSource
    void interruptAtAnyMomentCancelsTheSortOrComesTooLate(Ending ending) {
        List<Rec> expected = Sorts.listSort(WIDE);
        long patience = 1_000_000;
        for (int round = 0; round < 60; round++) {
            List<Rec> output = new ArrayList<>();
            Background sort = new Background(() -> ending.sort(
                    Engines.unsigned(SMALL.sortFactor(2).threads(3)).partitions(2), WIDE, Engines.into(output)));
            LockSupport.parkNanos(random.nextLong(patience));

            sort.thread().interrupt();

            Throwable thrown = sort.outcome();
            if (thrown != null) {
                assertThat(thrown).isInstanceOf(CancelledException.class);
                assertThat(sort.endedInterrupted()).isTrue();
            }
            Sorts.assertSame(output, thrown == null ? expected : expected.subList(0, output.size()), thrown);
            patience = output.isEmpty() ? patience * 5 / 4 : patience * 3 / 4;
        }
    }

    /** The JDK forgets a mapping for good if the interrupt comes while it is being made. */
    @Test
    void interruptWhileAFileIsBeingMappedLeaksNoMapping() {
        List<Rec> records = Sorts.numbered(8, 100, 1);
        for (int round = 0; round < 200; round++) {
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
    @ValueSource(ints = {1, 4})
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
