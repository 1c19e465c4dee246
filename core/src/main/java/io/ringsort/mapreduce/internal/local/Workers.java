package io.ringsort.mapreduce.internal.local;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.RingsortException;
import io.ringsort.buffer.internal.support.Uninterruptibly;
import io.ringsort.buffer.internal.support.WorkerThread;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one local job. The first failure, or a cancellation, stops them all. Recording it allocates nothing, so
 * a full heap cannot hide it.
 */
final class Workers {
    /** Only the thread in {@link #run} changes it, under the monitor. */
    private final List<Thread> running = new ArrayList<>();

    @SuppressWarnings("UnnecessaryLambda") // made in advance, so that waiting allocates nothing
    private final Runnable cancelForInterrupt = () -> cancel("the job was interrupted");

    private boolean committing;

    /** Written under the monitor, and read without it for each record. */
    private volatile @Nullable Throwable failure;

    private final class JobThread extends WorkerThread {
        JobThread(Runnable work, String name) {
            super(work, name);
        }

        Workers owner() {
            return Workers.this;
        }
    }

    Thread newThread(Runnable work, String name, boolean daemon) {
        Thread thread = new JobThread(work, name);
        thread.setDaemon(daemon);
        return thread;
    }

    boolean ownsCurrentThread() {
        return Thread.currentThread() instanceof JobThread thread && thread.owner() == this;
    }

    /**
     * Runs {@code work} on {@code count} threads, and returns or throws once all have ended. The calling thread only
     * waits, so no interrupt reaches it to disturb a commit or a clean-up.
     */
    void run(int count, Runnable work) {
        try {
            for (int i = 0; i < count; i++) {
                start(newThread(() -> guard(work), "ringsort-task", true));
            }
        } catch (Throwable e) {
            fail(e);
        }
        for (int i = 0; i < running.size(); i++) {
            join(running.get(i));
        }
        synchronized (this) {
            running.clear();
        }
        throwFailure();
    }

    private synchronized void start(Thread thread) {
        if (failure == null) {
            running.add(thread);
            thread.start();
        }
    }

    private void guard(Runnable work) {
        try {
            work.run();
        } catch (Throwable e) {
            fail(e);
        }
    }

    /** Waits for a thread to end. An interrupt cancels the job, and is kept. */
    void join(Thread thread) {
        Uninterruptibly.join(thread, cancelForInterrupt);
    }

    synchronized void cancel(String why) {
        if (!committing) {
            fail(new CancelledException(why, null));
        }
    }

    /** Keeps {@code cause} if it is the first failure. */
    synchronized void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
            for (int i = 0; i < running.size(); i++) {
                interrupt(running.get(i));
            }
        }
    }

    private static void interrupt(Thread thread) {
        try {
            thread.interrupt();
        } catch (OutOfMemoryError e) {
            // It came from closing the channel that the thread is in, by when the thread has been interrupted.
        }
    }

    /** Returns the first failure, which there must be, as the job's caller sees it. */
    synchronized RingsortException failure() {
        Throwable cause = Objects.requireNonNull(failure);
        RingsortException worded =
                cause instanceof RingsortException own ? own : FailureWording.at("the job failed", cause);
        failure = worded;
        return worded;
    }

    /** Throws, in a task, if the job has failed. It throws a new exception, since a task could add suppressed ones to the first. */
    void check() {
        if (failure != null) {
            throw new CancelledException("the job has stopped", null);
        }
    }

    void throwFailure() {
        if (failure != null) {
            throw failure();
        }
    }

    /** From here on the job cannot be cancelled. */
    synchronized void beginCommit() {
        throwFailure();
        committing = true;
    }
}
