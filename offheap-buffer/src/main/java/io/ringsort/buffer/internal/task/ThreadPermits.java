package io.ringsort.buffer.internal.task;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The threads of a pool. A worker holds a permit from its start until it finds nothing to do. The last permit is kept for
 * spilling a sort whose owner is away, since any other worker may itself be waiting for that memory.
 */
final class ThreadPermits {
    /** Starts a worker with the permit that it is given, or returns false. */
    @FunctionalInterface
    interface Claimant {
        boolean tryStart();
    }

    private final ArrayDeque<Claimant> urgent = new ArrayDeque<>();
    private int free;

    ThreadPermits(int threads) {
        free = threads;
    }

    synchronized boolean tryTake() {
        if (free <= 1) {
            return false;
        }
        free--;
        return true;
    }

    /** Gives {@code claimant} a permit, now or when one comes back. The caller must hold no worker pool's monitor. */
    void demand(Claimant claimant) {
        synchronized (this) {
            urgent.add(claimant);
            if (free == 0) {
                return;
            }
            free--;
        }
        giveBack();
    }

    /** Takes back a permit that {@link #tryTake} has just given, without starting anybody. */
    synchronized void undo() {
        free++;
    }

    /** The caller must hold no worker pool's monitor. */
    void giveBack() {
        Claimant next;
        do {
            next = nextOrFree();
        } while (next != null && !next.tryStart());
    }

    private synchronized @Nullable Claimant nextOrFree() {
        if (urgent.isEmpty()) {
            free++;
        }
        return urgent.poll();
    }
}
