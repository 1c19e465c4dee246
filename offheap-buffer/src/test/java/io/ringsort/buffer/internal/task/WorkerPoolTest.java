package io.ringsort.buffer.internal.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.Stages;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkerPoolTest {
    private static void inside(WorkerPool workers, Runnable body) {
        workers.lifecycle().call(() -> {
            body.run();
            return workers;
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 64})
    void nestedPiecesEachRunOnceBeforeTheirCallReturns(int threads) {
        AtomicIntegerArray runs = new AtomicIntegerArray(20 * 20 * 20);
        try (WorkerPool workers = Stages.workers(threads)) {
            inside(
                    workers,
                    () -> workers.forEach(
                            Phase.SORT,
                            20,
                            a -> workers.forEach(Phase.SORT, 20, b -> {
                                workers.forEach(Phase.SORT, 20, c -> runs.incrementAndGet(400 * a + 20 * b + c));
                                assertThat(IntStream.range(0, 20)
                                                .map(c -> runs.get(400 * a + 20 * b + c))
                                                .sum())
                                        .isEqualTo(20);
                            })));
        }
        assertThat(IntStream.range(0, runs.length()).map(runs::get)).containsOnly(1);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "16, 16", "1000, 64"})
    void everyThreadUpToTheLimitTakesPart(int asked, int expected) {
        Set<Thread> seen = ConcurrentHashMap.newKeySet();
        try (WorkerPool workers = Stages.workers(asked)) {
            inside(
                    workers,
                    () -> workers.forEach(Phase.SORT, 500, piece -> {
                        seen.add(Thread.currentThread());
                        workers.signal();
                        workers.waitUntil(() -> seen.size() >= expected);
                    }));
        }
        assertThat(seen).hasSize(expected).contains(Thread.currentThread());
    }

    @Test
    void threadThatWaitsRunsTheTaskItWaitsFor() {
        AtomicReference<Thread> ranOn = new AtomicReference<>();
        try (WorkerPool workers = Stages.workers(1)) {
            inside(workers, () -> {
                workers.start(Phase.SPILL, () -> ranOn.set(Thread.currentThread()));
                workers.helpUntil(() -> ranOn.get() != null);
            });
        }
        assertThat(ranOn).hasValue(Thread.currentThread());
    }

    @Test
    void workerThatIsInterruptedWhileIdleFailsTheSortInsteadOfVanishing() {
        AtomicReference<Thread> worker = new AtomicReference<>();
        try (WorkerPool workers = Stages.workers(2)) {
            workers.start(Phase.SPILL, () -> worker.set(Thread.currentThread()));
            Background.await(() -> worker.get() != null);
            worker.get().interrupt();

            assertThatThrownBy(() -> inside(workers, () -> workers.waitUntil(() -> false)))
                    .isInstanceOf(CancelledException.class);
        }
    }
}
