package io.ringsort.buffer.internal.task;

import io.ringsort.buffer.internal.spi.CallbackPolicy;
import io.ringsort.buffer.internal.stats.Meter;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Guards the steps of a sort that call users' code: comparators, codecs and combiners. The work on bytes around those steps
 * goes on side by side.
 *
 * <p>The holder never waits for a thread that may want the lock: it runs its own {@link WorkerPool#forEach} pieces, and lets go
 * before it waits for memory. Waiting for the lock ends when the sort stops, so a holder may close the sort.
 */
public final class CallbackLock {
    private final CallbackPolicy policy;
    private final WorkerPool workers;
    private final Meter meter;
    private final AtomicReference<@Nullable Thread> holder = new AtomicReference<>();
    private final AtomicInteger waiting = new AtomicInteger();

    CallbackLock(CallbackPolicy policy, WorkerPool workers, Meter meter) {
        this.policy = policy;
        this.workers = workers;
        this.meter = meter;
    }

    public CallbackPolicy policy() {
        return policy;
    }

    /** Returns whether steps take turns. If not, {@link #run} only runs them. */
    public boolean isExclusive() {
        return policy != CallbackPolicy.ANY_THREADS;
    }

    /** Runs a step where and when the policy allows, and waits for it. */
    public void run(Runnable step) {
        if (!isExclusive() || isHeld()) {
            step.run();
        } else if (policy == CallbackPolicy.CALLERS_ONLY && workers.isWorker()) {
            workers.runOnCaller(() -> runLocked(step));
        } else {
            runLocked(step);
            workers.runWorkForCaller(); // or a worker would stand still until this thread runs out of work
        }
    }

    /** As {@link #run}, for a step with a result. */
    public <T> T call(Supplier<T> step) {
        if (!isExclusive()) {
            return step.get();
        }
        AtomicReference<T> result = new AtomicReference<>();
        run(() -> result.set(step.get()));
        return Objects.requireNonNull(result.get());
    }

    private void runLocked(Runnable step) {
        acquire();
        long start = System.nanoTime();
        try {
            workers.check();
            step.run();
        } finally {
            release();
        }
        meter.forAdvice.lockedNanos.add(System.nanoTime() - start);
    }

    /** Takes the lock on this thread, whatever the policy. Throws if the sort stops first. */
    public void acquire() {
        while (!holder.compareAndSet(null, Thread.currentThread())) {
            waiting.incrementAndGet();
            try {
                workers.waitUntil(() -> holder.get() == null);
            } finally {
                waiting.decrementAndGet();
            }
        }
    }

    /** Lets go of the lock, and returns whether this thread had it. */
    public boolean release() {
        if (!isHeld()) {
            return false;
        }
        holder.set(null);
        if (waiting.get() > 0) {
            workers.signal();
        }
        return true;
    }

    /** Returns whether this thread has the lock. */
    boolean isHeld() {
        return holder.get() == Thread.currentThread();
    }
}
