package io.ringsort.buffer.internal.support;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Waits that must reach their end. An interrupt is kept for the thread's next wait. */
public final class Uninterruptibly {
    private Uninterruptibly() {}

    /** Waits for a thread to end, and returns at once if that is the calling one. It allocates nothing. */
    public static void join(Thread thread, @Nullable Runnable whenInterrupted) {
        boolean interrupted = false;
        while (thread.isAlive() && thread != Thread.currentThread()) {
            try {
                thread.join();
            } catch (InterruptedException
                    | OutOfMemoryError e) { // the error stands in for the exception on a full heap
                interrupted = true;
                if (whenInterrupted != null) {
                    whenInterrupted.run();
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Waits on {@code monitor}, which the caller holds, until {@code done}. It allocates nothing. */
    public static void await(Object monitor, BooleanSupplier done) {
        boolean interrupted = false;
        while (!done.getAsBoolean()) {
            try {
                monitor.wait();
            } catch (InterruptedException | OutOfMemoryError e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
