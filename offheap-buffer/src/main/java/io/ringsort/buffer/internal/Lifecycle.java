package io.ringsort.buffer.internal;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.RingsortException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The gate in front of native memory. It keeps the first failure, knows which threads are inside, and releases the
 * resources only once it is closed and they have all left. Its monitor is the one that every waiting thread waits on, so
 * that a failure or a close wakes them all.
 */
final class Lifecycle {
    private enum Release {
        NOT_YET,
        BY_LAST_TO_LEAVE,
        UNDER_WAY,
        DONE
    }

    private final Runnable releaseResources;

    /** A thread is listed once for each time that it has entered. */
    private final List<Thread> inside = new ArrayList<>();

    private @Nullable Throwable failure;
    private boolean closed;
    private Release release = Release.NOT_YET;

    /** Failed or closed. Written under the monitor, and read without it for each record. */
    private volatile boolean stopped;

    Lifecycle(Runnable releaseResources) {
        this.releaseResources = releaseResources;
    }

    /** Runs a call from outside the engine. Whatever it throws becomes the failure, unless there is an earlier one. */
    <T> T call(Supplier<T> body) {
        synchronized (this) {
            refuseCallback();
            checkOpen();
            inside.add(Thread.currentThread());
        }
        try {
            check();
            return body.get();
        } catch (Throwable e) {
            throw fail(e);
        } finally {
            leave();
        }
    }

    void run(Runnable body) {
        call(() -> {
            body.run();
            return this;
        });
    }

    /** Runs a task of the engine's own, which may be nested in a call. A failure is kept for the caller's thread. */
    void runTask(Runnable task) {
        synchronized (this) {
            if (stopped) {
                return;
            }
            inside.add(Thread.currentThread());
        }
        try {
            task.run();
        } catch (Throwable e) {
            keep(e);
        } finally {
            leave();
        }
    }

    /** A callback could wait for the very task that made it, or change what that task is reading. */
    synchronized void refuseCallback() {
        if (isInside()) {
            throw calledBack();
        }
    }

    static IllegalStateException calledBack() {
        return new IllegalStateException("a comparator, codec or combiner must not call the sort that called it");
    }

    synchronized boolean isInside() {
        return inside.contains(Thread.currentThread());
    }

    boolean isStopped() {
        return stopped;
    }

    /** Throws if the sort has failed or is closed. */
    void checkOpen() {
        if (stopped) {
            throw reason();
        }
    }

    /** As {@link #checkOpen}, and an interrupt of this thread cancels the sort. */
    void check() {
        if (Thread.currentThread().isInterrupted()) {
            keep(new CancelledException("the sort was interrupted", null));
        }
        checkOpen();
    }

    /** Keeps {@code cause} if it is the first failure, and returns what to throw. */
    RuntimeException fail(Throwable cause) {
        keep(cause);
        return reason();
    }

    private synchronized void keep(Throwable cause) {
        if (!stopped) {
            // Other JVM languages throw checked exceptions from anywhere.
            boolean unchecked = cause instanceof RuntimeException || cause instanceof Error;
            failure = unchecked ? cause : new RingsortException(cause.toString(), cause);
            stopped = true;
            notifyAll();
        }
    }

    private synchronized RuntimeException reason() {
        if (closed) {
            return new IllegalStateException("the sort is closed", failure);
        }
        if (failure instanceof Error error) {
            throw error;
        }
        return (RuntimeException) Objects.requireNonNull(failure);
    }

    private void leave() {
        synchronized (this) {
            inside.remove(Thread.currentThread());
            if (!closed || !inside.isEmpty()) {
                return;
            }
            notifyAll();
            if (release != Release.BY_LAST_TO_LEAVE) {
                return;
            }
            release = Release.UNDER_WAY;
        }
        releaseNow();
    }

    /** Returns once the resources are released; from inside a callback at once, and the last to leave releases them. */
    void close() {
        if (stopAndClaimRelease()) {
            releaseNow();
        }
    }

    private synchronized boolean stopAndClaimRelease() {
        closed = true;
        stopped = true;
        notifyAll();
        if (isInside()) {
            release = Release.BY_LAST_TO_LEAVE;
            return false;
        }
        boolean interrupted = false;
        while (!inside.isEmpty() || release == Release.UNDER_WAY) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (release == Release.DONE) {
            return false;
        }
        release = Release.UNDER_WAY;
        return true;
    }

    private void releaseNow() {
        try {
            releaseResources.run();
        } finally {
            synchronized (this) {
                release = Release.DONE;
                notifyAll();
            }
        }
    }
}
