package io.ringsort.buffer.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one sort. A thread that must wait for tasks runs queued ones meanwhile, so the caller counts as a
 * worker, and with one thread everything runs in the caller. Workers start when there is first work for them.
 *
 * <p>All state is guarded by the lifecycle's monitor.
 */
final class Crew {
    /** More would break the memory bounds, and one collector cannot feed them. */
    private static final int MAX_THREADS = 8;

    /** Entries that a long loop handles between two calls of {@link #check}. */
    private static final int STRIDE = 1 << 16;

    private record Task(Tasks group, Phase phase, Runnable body) {}

    private final Lifecycle lifecycle;
    private final Meter meter;
    private final ThreadFactory factory;
    private final int threads;
    private final ArrayDeque<Task> queue = new ArrayDeque<>();
    private final List<Thread> workers = new ArrayList<>();
    private int idle;

    Crew(Lifecycle lifecycle, Engine engine, int threads) {
        this.lifecycle = lifecycle;
        this.threads = Math.min(threads, MAX_THREADS);
        meter = engine.meter();
        factory = engine.threadFactory();
    }

    int threads() {
        return threads;
    }

    /** Shows that the sort is alive, and throws if it should stop. */
    void check() {
        meter.listener().heartbeat();
        lifecycle.check();
    }

    /** Returns where the next stretch of a loop over {@code [from, to)} ends, after a check if the loop is long. */
    int stride(int from, int to) {
        if (to - from <= STRIDE) {
            return to;
        }
        check();
        return from + STRIDE;
    }

    Tasks newTasks() {
        return new Tasks();
    }

    /** Runs tasks, or waits, until {@code done}. That is tested under the monitor; see {@link #announce}. */
    void helpUntil(BooleanSupplier done) {
        Phase before = meter.enter(Phase.WAIT);
        try {
            for (Task task; (task = take(done)) != null; ) {
                run(task);
            }
        } finally {
            meter.enter(before);
        }
        lifecycle.check();
    }

    /** Makes a change that threads in {@link #helpUntil} may be waiting for. */
    void announce(Runnable change) {
        synchronized (lifecycle) {
            change.run();
            lifecycle.notifyAll();
        }
    }

    private @Nullable Task take(BooleanSupplier done) {
        synchronized (lifecycle) {
            while (!lifecycle.isStopped() && !done.getAsBoolean()) {
                if (!queue.isEmpty()) {
                    return queue.pollLast(); // the newest task's data is the likeliest to be in cache
                }
                idle++;
                try {
                    lifecycle.wait();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    return null;
                } finally {
                    idle--;
                }
            }
            return null;
        }
    }

    private void run(Task task) {
        lifecycle.runTask(() -> {
            Phase before = meter.enter(task.phase());
            try {
                check();
                task.body().run();
            } finally {
                meter.enter(before);
            }
        });
        synchronized (lifecycle) {
            if (--task.group().pending == 0) {
                lifecycle.notifyAll();
            }
        }
    }

    private void work() {
        for (Task task; (task = take(() -> false)) != null; ) {
            run(task);
        }
        meter.forget(Thread.currentThread());
    }

    /** Waits for the workers to end, which they do once the lifecycle has stopped. */
    void joinWorkers() {
        List<Thread> started;
        synchronized (lifecycle) {
            started = List.copyOf(workers);
        }
        boolean interrupted = false;
        for (Thread worker : started) {
            while (worker.isAlive() && worker != Thread.currentThread()) {
                try {
                    worker.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Tasks that are waited for together. A task may fork more into its group. */
    final class Tasks {
        private int pending;

        void fork(Phase phase, Runnable body) {
            synchronized (lifecycle) {
                pending++;
                queue.add(new Task(this, phase, body));
                if (queue.size() > idle && workers.size() < threads - 1) {
                    Thread worker = factory.newThread(Crew.this::work);
                    workers.add(worker);
                    worker.start();
                }
                lifecycle.notifyAll();
            }
        }

        boolean isDone() {
            synchronized (lifecycle) {
                return pending == 0;
            }
        }

        void join() {
            helpUntil(() -> pending == 0);
        }
    }
}
