package io.ringsort.mapreduce.internal;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.RingsortException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The threads of one local job. The first failure, or a cancellation, stops them all. */
final class Workers {
    private final List<Thread> running = new ArrayList<>();
    private boolean committing;

    /** Written under the monitor, and read without it for each record. */
    private volatile @Nullable RingsortException failure;

    private final class JobThread extends Thread {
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
        List<Thread> started;
        synchronized (this) {
            started = List.copyOf(running);
        }
        started.forEach(this::join);
        synchronized (this) {
            running.clear();
        }
        throwFailure();
    }

    private synchronized void start(Thread thread) {
        if (failure == null) {
            thread.start();
            running.add(thread);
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
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
                cancel("the job was interrupted");
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized void cancel(String why) {
        if (!committing) {
            fail(new CancelledException(why, null));
        }
    }

    /** Keeps {@code cause} if it is the first failure, and returns the first. */
    synchronized RingsortException fail(Throwable cause) {
        RingsortException first = failure;
        if (first == null) {
            first = cause instanceof RingsortException own ? own : Failures.at("the job failed", cause);
            failure = first;
            running.forEach(Thread::interrupt);
        }
        return first;
    }

    /** Throws, in a task, if the job has failed. It is not the failure itself, which a task could add its own to. */
    void check() {
        if (failure != null) {
            throw new CancelledException("the job has stopped", null);
        }
    }

    void throwFailure() {
        RingsortException first = failure;
        if (first != null) {
            throw first;
        }
    }

    /** From here on the job cannot be cancelled. */
    synchronized void beginCommit() {
        throwFailure();
        committing = true;
    }
}
