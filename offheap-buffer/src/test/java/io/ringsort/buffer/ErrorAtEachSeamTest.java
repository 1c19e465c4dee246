package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.memory.OffHeap;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.testing.FaultyStorage;
import io.ringsort.buffer.testing.FaultyStorage.Operation;
import io.ringsort.buffer.testing.Sweeps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * An error is thrown by the first, the second and so on to the last call that a sort makes to what it was given, on
 * whichever thread that is. {@link StorageFaultTest} does the same for files.
 */
class ErrorAtEachSeamTest {
    private static final int PARTITIONS = 3;

    /** Enough for several spills at once, a merge pass and a last merge in ranges. */
    private static final List<Rec> RECORDS = Sorts.numbered(2500, 900, PARTITIONS).stream()
            .map(rec -> new Rec(rec.partition(), rec.key(), Arrays.copyOf(rec.value(), 1000)))
            .toList();

    private static final List<Rec> EXPECTED = Sorts.listSort(RECORDS);

    enum Seam {
        THREAD_FACTORY((engine, hook) -> engine.threadFactory(work -> {
            hook.run();
            return new Thread(work, "ringsort-worker");
        })),
        ALLOCATION((engine, hook) -> engine.memory(bytes -> {
            hook.run();
            return OffHeap.CURRENT.allocate(bytes);
        })),
        HEARTBEAT((engine, hook) -> engine.listener(new Listener() {
            @Override
            public void heartbeat() {
                hook.run();
            }
        })),
        /** It is called as a thread begins and ends each piece of work, and each wait. */
        SPAN((engine, hook) -> engine.listener(new Listener() {
            @Override
            public void span(Phase phase, long startNanos, long endNanos) {
                hook.run();
            }
        })),
        /** It is called while the ring's lock is held. */
        RING_FILL((engine, hook) -> engine.listener(new Listener() {
            @Override
            public void ringFill(long usedBytes, long capacityBytes) {
                hook.run();
            }
        }));

        final BiConsumer<Engine.Builder, Runnable> install;

        Seam(BiConsumer<Engine.Builder, Runnable> install) {
            this.install = install;
        }
    }

    static Stream<Arguments> seams() {
        return Stream.of(Seam.values())
                .flatMap(seam -> Stream.of(Ending.values()).map(end -> Arguments.of(seam, end)));
    }

    @ParameterizedTest
    @MethodSource("seams")
    void errorIsTheSortsFailureUnlessAllWasHandedOnAlready(Seam seam, Ending ending) {
        int failures = 0;
        for (int call = 1; ; call += call < 10 ? 1 : 3 * Sweeps.step()) {
            Error error = call % 2 == 0 ? new OutOfMemoryError("Java heap space") : new StackOverflowError();
            AtomicInteger untilError = new AtomicInteger(call);
            Engine.Builder engine = Engines.unsigned(
                            SMALL.spillPercent(0.3).sortFactor(5).threads(4))
                    .partitions(PARTITIONS);
            seam.install.accept(engine, () -> {
                if (untilError.decrementAndGet() == 0) {
                    throw error;
                }
            });
            List<Rec> output = new ArrayList<>();
            Throwable thrown = catchThrowable(() -> ending.sort(engine, RECORDS, Engines.into(output)));
            Sorts.assertSame(output, thrown == null ? EXPECTED : EXPECTED.subList(0, output.size()), "call " + call);
            if (thrown != null) {
                assertThat(thrown).as("call %d", call).isSameAs(error);
                failures++;
            }
            if (untilError.get() > 0) {
                break;
            }
        }
        assertThat(failures).isPositive();
    }

    @ParameterizedTest
    @EnumSource(names = {"DELETE", "CLOSE_STORAGE"})
    void releaseThatFailedIsTriedAgainByTheNextClose(Operation failing) {
        AtomicBoolean broken = new AtomicBoolean();
        AtomicInteger attempts = new AtomicInteger();
        Error error = new OutOfMemoryError();
        FaultyStorage storage = new FaultyStorage((number, operation, file) -> {
            if (operation == failing && attempts.incrementAndGet() > 0 && broken.get()) {
                throw error;
            }
        });
        SortBuffer buffer =
                Engines.unsigned(SMALL).partitions(PARTITIONS).storage(storage).openBuffer();
        Engines.collect(buffer.collector(), RECORDS);
        buffer.finish();
        broken.set(true);
        assertThatThrownBy(buffer::close).isSameAs(error);

        broken.set(false);
        int failedAttempts = attempts.get();
        buffer.close();
        assertThat(attempts).hasValue(2 * failedAttempts);
        buffer.close();
        assertThat(attempts).hasValue(2 * failedAttempts);
        storage.assertReleased();
    }

    @Test
    void stageThatDropsABlockFailsTheSortInsteadOfEndingIt() {
        try (SortBuffer buffer = Engines.unsigned(SMALL).partitions(PARTITIONS).openBuffer()) {
            Engines.collect(buffer.collector(), RECORDS);
            AtomicBoolean dropped = new AtomicBoolean();
            BlockSource lossy = buffer.finish()
                    .openOnce(range -> block -> (dropped.getAndSet(true) || range.fill(block)) && range.fill(block));

            assertThatThrownBy(() -> lossy.drainTo(block -> {}))
                    .isInstanceOf(RingsortException.class)
                    .hasMessageContainingAll("do not add up", "2500 came in");
        }
    }
}
