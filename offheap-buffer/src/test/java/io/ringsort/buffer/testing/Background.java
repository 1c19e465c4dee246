package io.ringsort.buffer.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The other thread of a race. */
public final class Background {
    private final Thread thread;
    private volatile Throwable thrown;
    private volatile boolean endedInterrupted;

    public Background(Runnable work) {
        thread = new Thread(() -> {
            try {
                work.run();
            } catch (Throwable e) {
                thrown = e;
            }
            endedInterrupted = Thread.currentThread().isInterrupted();
        });
        thread.setDaemon(true);
        thread.start();
    }

    /** Waits, through interrupts, for something that must happen. */
    public static void await(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - deadline).as("a hang").isNegative();
            LockSupport.parkNanos(50_000);
        }
    }

    public static boolean isWaiting(Thread thread) {
        return thread.getState() == Thread.State.WAITING || thread.getState() == Thread.State.BLOCKED;
    }

    public Thread thread() {
        return thread;
    }

    /** Waits for the work to end, and returns what it threw, or null. */
    public Throwable outcome() {
        await(() -> !thread.isAlive());
        return thrown;
    }

    /** Waits for work that must succeed. */
    public void join() {
        if (outcome() != null) {
            throw new AssertionError("the other thread failed", thrown);
        }
    }

    public boolean endedInterrupted() {
        outcome();
        return endedInterrupted;
    }
}
