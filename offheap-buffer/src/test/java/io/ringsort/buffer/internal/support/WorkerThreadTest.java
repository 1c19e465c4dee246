package io.ringsort.buffer.internal.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.Stages;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkerThreadTest {
    private record Seen(boolean stayedOnThread, boolean interruptedInStep, boolean interruptedAfter) {}

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "false, true", "true, true"})
    void anInterruptWaitsForTheEndOfAStep(boolean before, boolean during) throws Exception {
        FutureTask<Seen> seen = new FutureTask<>(() -> takeStep(before, during));
        Thread thread = new WorkerThread(seen, "uninterruptibly");
        thread.start();
        thread.join();

        assertThat(seen.get()).isEqualTo(new Seen(true, false, before || during));
    }

    private static Seen takeStep(boolean interruptBefore, boolean interruptDuring) throws IOException {
        Thread self = Thread.currentThread();
        try (WorkerPool workers = Stages.workers(1)) {
            if (interruptBefore) {
                self.interrupt();
            }
            List<Boolean> inStep = workers.uninterruptibly(() -> {
                if (interruptDuring) {
                    new Background(self::interrupt).join();
                }
                return List.of(Thread.currentThread() == self, self.isInterrupted());
            });
            return new Seen(inStep.get(0), inStep.get(1), Thread.interrupted());
        }
    }
}
