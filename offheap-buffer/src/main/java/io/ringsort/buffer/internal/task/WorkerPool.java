package io.ringsort.buffer.internal.task;

import io.ringsort.buffer.internal.spi.CallbackPolicy;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.buffer.internal.support.UninterruptibleMapper;
import io.ringsort.buffer.internal.support.Uninterruptibly;
import io.ringsort.buffer.internal.task.WorkQueue.Eligible;
import io.ringsort.buffer.internal.task.WorkQueue.Waiter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one sort. A thread that must wait does queued work meanwhile, so the caller counts as a worker, and with
 * one thread everything runs in the caller. Workers start when there is first work for them.
 *
 * <p>A waiting thread takes only work that cannot in turn wait for it, so nothing deadlocks:
 *
 * <pre>
 * the thread is in     | and may run
 * no work at all       | loops, tasks and pieces
 * helpUntil, or a loop | tasks and pieces
 * forEach              | its own pieces, and those of later calls
 * runOnCaller          | tasks
 * waitUntil            | nothing
 * </pre>
 */
public final class WorkerPool implements AutoCloseable {
    public static final int MAX_THREADS = 64;

    /** The memory bounds are flat up to here, and grow with each further thread. */
    private static final int BASE_THREADS = 8;

    private static final long LOOP = 0;
    private static final long TASK = 1;
    private static final long NOTHING = Long.MAX_VALUE;

    /** Entries that a long loop handles between two calls of {@link #check}. */
    private static final int STRIDE = 1 << 16;

    private final Lifecycle lifecycle = new Lifecycle(this::stopped);
    private final Meter meter;
    private final ThreadFactory factory;
    private final int threads;
    private final UninterruptibleMapper mapper = new UninterruptibleMapper();
    private final PoolBudget.@Nullable Member member;
    private final AtomicLong ranks = new AtomicLong(TASK);
    private final CallbackLock callbacks;
    private final CallbackLock noLock;

    /** The workers that are in {@link #runOnCaller}, until a caller starts on their work. */
    private final AtomicInteger awaitingCaller = new AtomicInteger();

    // Guarded by this.
    private final WorkQueue queue = new WorkQueue();
    private final List<Thread> started = new ArrayList<>();
    private int working;

    /** @param threads the caller included */
    public WorkerPool(int threads, ThreadFactory factory, Meter meter) {
        this(threads, factory, meter, CallbackPolicy.ANY_THREADS, null);
    }

    /** With a budget, a worker needs one of its permits, and ends as soon as it has nothing to do. */
    public WorkerPool(
            int threads, ThreadFactory factory, Meter meter, CallbackPolicy policy, @Nullable PoolBudget budget) {
        this.threads = Math.min(threads, MAX_THREADS);
        this.factory = factory;
        this.meter = meter;
        callbacks = new CallbackLock(policy, this, meter);
        noLock = new CallbackLock(CallbackPolicy.ANY_THREADS, this, meter);
        lifecycle.own(mapper::close);
        if (budget == null) {
            member = null;
        } else {
            lifecycle.own(this::leaveBudget);
            member = budget.join(this);
        }
    }

    private void leaveBudget() {
        if (member != null) {
            member.leave();
        }
    }

    public MemoryShare share() {
        return member == null ? MemoryShare.UNLIMITED : member;
    }

    public Lifecycle lifecycle() {
        return lifecycle;
    }

    /** Returns the lock for a step, which excludes nobody unless the step {@code callsUsersCode}. */
    public CallbackLock callbackLock(boolean callsUsersCode) {
        return callsUsersCode ? callbacks : noLock;
    }

    /** Returns whether this thread may be in users' code that the sort has called. */
    boolean isInCallback() {
        return lifecycle.isInside() || callbacks.isHeld();
    }

    synchronized boolean isWorker() {
        return started.contains(Thread.currentThread());
    }

    public int threads() {
        return threads;
    }

    /** Returns how many threads may add to the memory bounds. */
    public int extraThreads() {
        return Math.max(0, threads - BASE_THREADS);
    }

    /** Shows that the sort is alive, and throws if it should stop. */
    public void check() {
        meter.listener().heartbeat();
        lifecycle.check();
    }

    /** Returns where the next stretch of a loop over {@code [from, to)} ends, after a check if the loop is long. */
    public int stride(int from, int to) {
        if (to - from <= STRIDE) {
            return to;
        }
        check();
        return from + STRIDE;
    }

    /**
     * Runs pieces {@code 0} to {@code count - 1} side by side, and returns when all have finished. A piece may call this
     * itself, and must wait for nothing else. After a failure it throws at once, while other pieces may still run.
     */
    public void forEach(Phase phase, int count, IntConsumer piece) {
        long rank = ranks.incrementAndGet();
        share(new Batch(rank, phase, count, piece), callbacks.isHeld() ? 0 : count - 1, rank);
    }

    /** As {@link #forEach}, for copies of a loop that share its work and may wait for tasks, or for one another. */
    public void onThreads(Phase phase, int most, Runnable loop) {
        int count = Math.min(most, threads);
        share(new Batch(LOOP, phase, count, copy -> loop.run()), count - 1, TASK);
    }

    private void share(Batch batch, int helpers, long lowestRank) {
        if (helpers > 0 && threads > 1) {
            post(batch, helpers);
        }
        run(batch, () -> false);
        await(lowestRank, batch::isDone);
    }

    /** Has a task run in the background, or by the first thread that waits. It must wait only for its own pieces. */
    public void start(Phase phase, Runnable task) {
        post(new Batch(TASK, phase, 1, only -> task.run()), 1);
    }

    /** Has a caller run {@code step} as a piece, when one next waits or collects, and returns when it has. */
    void runOnCaller(Runnable step) {
        Batch batch = Batch.forCaller(ranks.incrementAndGet(), meter.phase(), () -> {
            awaitingCaller.decrementAndGet();
            step.run();
        });
        synchronized (this) {
            queue.post(batch, 1);
            awaitingCaller.incrementAndGet();
        }
        await(new Eligible(TASK, TASK, false), batch::isDone);
    }

    /** Returns whether a worker is waiting in {@link #runOnCaller}. */
    public boolean hasWorkForCaller() {
        return awaitingCaller.get() > 0;
    }

    /** Runs what workers are waiting for, if this thread is a caller. It must be inside a call. */
    public void runWorkForCaller() {
        for (Batch batch; hasWorkForCaller() && !isWorker() && (batch = oldestForCaller()) != null; ) {
            run(batch, () -> false);
        }
    }

    private synchronized @Nullable Batch oldestForCaller() {
        return queue.oldestForCaller();
    }

    /** Runs queued work, or waits, until {@code done}: a quick test that takes no lock. See {@link #signal}. */
    public void helpUntil(BooleanSupplier done) {
        await(TASK, done);
    }

    /** As {@link #helpUntil}, for a thread that others are waiting for, and so must be free when its time comes. */
    public void waitUntil(BooleanSupplier done) {
        await(NOTHING, done);
    }

    /** Wakes the threads whose wait is over. Call it after a change that one may be waiting for; a task's end does. */
    public synchronized void signal() {
        queue.wakeDone();
    }

    /** Runs {@code step} where no interrupt reaches it, and waits for it whatever happens. */
    public <T> T uninterruptibly(UninterruptibleMapper.Step<T> step) throws IOException {
        return mapper.run(step);
    }

    private synchronized void post(Batch batch, int helpers) {
        int wanted = helpers - queue.post(batch, helpers);
        for (; wanted > 0 && working < threads - 1 && !lifecycle.isStopped(); wanted--) {
            if (member != null && !member.permits().tryTake()) {
                return;
            }
            try {
                hire(LOOP);
            } catch (Throwable e) {
                if (member != null) {
                    member.permits().undo();
                }
                throw e;
            }
        }
    }

    private synchronized void hire(long lowestRank) {
        started.removeIf(worker -> !worker.isAlive());
        Thread worker = factory.newThread(() -> work(lowestRank));
        started.add(worker);
        worker.start();
        working++;
    }

    /** Sees to it that the tasks which have been started are run, even if no thread ever waits for them. */
    public void insist() {
        if (member != null) {
            member.permits().demand(this::tryHireForTasks);
        }
    }

    private boolean tryHireForTasks() {
        try {
            synchronized (this) {
                boolean needed = !lifecycle.isStopped() && queue.newest(Eligible.forWorker(TASK)) != null;
                if (needed) {
                    hire(TASK);
                }
                return needed;
            }
        } catch (Throwable e) {
            lifecycle.keep(e);
            return false;
        }
    }

    private void stopped() {
        synchronized (this) {
            queue.wakeAll();
        }
        if (member != null) {
            member.pinRing();
        }
    }

    /** However a worker ends, the sort has stopped by then, or it is a pool's and had nothing to do. */
    private void work(long lowestRank) {
        try {
            help(new Waiter(Thread.currentThread(), Eligible.forWorker(lowestRank), () -> false, member == null));
            if (!lifecycle.isStopped()) {
                lifecycle.check();
            }
        } catch (Throwable e) {
            lifecycle.keep(e);
        }
        if (member != null) {
            member.permits().giveBack();
        }
    }

    private void await(long lowestRank, BooleanSupplier done) {
        boolean isCaller = callbacks.policy() == CallbackPolicy.CALLERS_ONLY && !isWorker();
        await(new Eligible(lowestRank, Long.MAX_VALUE, isCaller), done);
    }

    private void await(Eligible work, BooleanSupplier done) {
        if (!done.getAsBoolean()) {
            Phase before = meter.enter(Phase.WAIT);
            help(new Waiter(Thread.currentThread(), work, done, true));
            meter.enter(before);
        }
        lifecycle.check();
    }

    /** Returns when the wait is over, the sort has stopped, or the thread is interrupted. */
    private void help(Waiter self) {
        while (true) {
            Batch batch;
            synchronized (this) {
                queue.removeWaiter(self.thread());
                if (lifecycle.isStopped() || self.thread().isInterrupted()) {
                    return;
                }
                batch = queue.newest(self.work());
                if (self.done().getAsBoolean()) {
                    if (batch != null) { // it may have been woken for that
                        queue.wake(batch, 1);
                    }
                    return;
                }
                if (batch == null && !self.stays()) {
                    working--;
                    return;
                }
                if (batch == null) {
                    queue.addWaiter(self);
                }
            }
            if (batch == null) {
                LockSupport.park(this);
            } else {
                Batch taken = batch;
                lifecycle.runTask(() -> run(taken, self.done()));
            }
        }
    }

    private void run(Batch batch, BooleanSupplier enough) {
        Phase before = meter.enter(batch.phase);
        try {
            do {
                check();
                batch.runNext();
            } while (batch.hasUnclaimed() && !enough.getAsBoolean());
        } catch (Throwable e) {
            lifecycle.keep(e); // before the thread unwinds, and whatever it unwinds through
            throw e;
        }
        meter.enter(before);
        if (batch.isDone()) {
            signal();
        }
    }

    /** Stops all work, releases what the lifecycle owns, and ends the threads. From a callback it only stops the work. */
    @Override
    public void close() {
        try {
            lifecycle.close();
        } finally {
            if (!lifecycle.isInside()) {
                for (int i = 0; i < startedCount(); i++) {
                    Uninterruptibly.join(started.get(i), null);
                }
            }
        }
    }

    /** Returns whether it has been closed, with nothing left to try again. */
    public boolean isReleased() {
        return lifecycle.isReleased();
    }

    /** The list no longer changes once the sort has stopped. */
    private synchronized int startedCount() {
        return started.size();
    }
}
