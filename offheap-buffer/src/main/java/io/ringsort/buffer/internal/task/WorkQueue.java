package io.ringsort.buffer.internal.task;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The work that a {@link WorkerPool} has posted, and its parked threads. The pool's monitor guards it. */
final class WorkQueue {
    /** The work that a waiting thread may run. */
    record Eligible(long lowestRank, long highestRank, boolean isCaller) {
        static Eligible forWorker(long lowestRank) {
            return new Eligible(lowestRank, Long.MAX_VALUE, false);
        }

        boolean includes(Batch batch) {
            return batch.rank >= lowestRank && batch.rank <= highestRank && (isCaller || !batch.needsCaller);
        }
    }

    /** @param stays whether it waits when there is no work */
    record Waiter(Thread thread, Eligible work, BooleanSupplier done, boolean stays) {}

    private final List<Batch> posted = new ArrayList<>();
    private final List<Waiter> waiters = new ArrayList<>();

    /** Adds work, wakes up to {@code helpers} threads for it, and returns how many. */
    int post(Batch batch, int helpers) {
        posted.add(batch);
        return wake(batch, helpers);
    }

    /** The newest work's data is the likeliest to be in the cache. */
    @Nullable
    Batch newest(Eligible work) {
        for (int i = posted.size() - 1; i >= 0; i--) {
            if (!posted.get(i).hasUnclaimed()) {
                posted.remove(i);
            } else if (work.includes(posted.get(i))) {
                return posted.get(i);
            }
        }
        return null;
    }

    @Nullable
    Batch oldestForCaller() {
        for (Batch batch : posted) {
            if (batch.needsCaller && batch.hasUnclaimed()) {
                return batch;
            }
        }
        return null;
    }

    void addWaiter(Waiter waiter) {
        waiters.add(waiter);
    }

    void removeWaiter(Thread thread) {
        waiters.removeIf(waiter -> waiter.thread() == thread);
    }

    /** Wakes up to {@code most} threads that may run {@code batch}, and returns how many. */
    int wake(Batch batch, int most) {
        int woken = 0;
        for (int i = waiters.size() - 1; i >= 0 && woken < most; i--) {
            if (waiters.get(i).work().includes(batch)) {
                LockSupport.unpark(waiters.remove(i).thread());
                woken++;
            }
        }
        return woken;
    }

    /** Wakes the threads whose wait is over. */
    void wakeDone() {
        for (int i = waiters.size() - 1; i >= 0; i--) {
            if (waiters.get(i).done().getAsBoolean()) {
                LockSupport.unpark(waiters.remove(i).thread());
            }
        }
    }

    /** It allocates nothing, so a full heap can stop the sort. */
    void wakeAll() {
        for (int i = 0; i < waiters.size(); i++) {
            LockSupport.unpark(waiters.get(i).thread());
        }
    }
}
