package io.ringsort.buffer.internal.task;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.buffer.internal.support.Uninterruptibly;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The gate in front of native memory. It keeps the first failure, knows which threads are inside, and releases the
 * resources only once it is closed and they have all left. Failing and closing allocate nothing.
 */
public final class Lifecycle {
    private final Cleanup resources = new Cleanup();
    private final Runnable wakeWaiters;

    /** A thread is listed once for each time that it has entered. */
    private final List<Thread> inside = new ArrayList<>();

    private final BooleanSupplier isEmpty = inside::isEmpty;
    private @Nullable Throwable failure;
    private boolean closed;

    /** Whether the close came from a callback, which cannot wait for itself to leave. */
    private boolean lastToLeaveReleases;

    /** Failed or closed. Written under the monitor, and read without it for each record. */
    private volatile boolean stopped;

    Lifecycle(Runnable wakeWaiters) {
        this.wakeWaiters = wakeWaiters;
        Uninterruptibly.await(this, isEmpty); // loads what close() needs, which a full heap would prevent
    }

    /** Has {@code resource} closed with this, before those that were added earlier. */
    public <T extends AutoCloseable> T own(T resource) {
        return resources.add(resource);
    }

    /** As {@link #own}, for a resource that holds something already, which is closed if it cannot be listed. */
    public <T extends AutoCloseable> T adopt(T resource) {
        try {
            return own(resource);
        } catch (OutOfMemoryError e) {
            Cleanup.after(e, resource);
            throw e;
        }
    }

    /** Runs a call from outside the engine. Whatever it throws becomes the failure, unless there is an earlier one. */
    public <T> T call(Supplier<T> body) {
        refuseCallback();
        try {
            enter();
            check();
            return body.get();
        } catch (Throwable e) {
            keep(e);
            throw reason();
        } finally {
            leave();
        }
    }

    /** Runs a task of the engine's own, which may be nested in a call. A failure is kept for the caller's thread. */
    void runTask(Runnable task) {
        boolean entered = false;
        try {
            enter();
            entered = true;
            task.run();
        } catch (Throwable e) {
            keep(e);
        } finally {
            if (entered) {
                leave();
            }
        }
    }

    private synchronized void enter() {
        checkOpen();
        inside.add(Thread.currentThread());
    }

    private void leave() {
        synchronized (this) {
            inside.remove(Thread.currentThread());
            if (!closed || !inside.isEmpty()) {
                return;
            }
            notifyAll();
            if (!lastToLeaveReleases) {
                return;
            }
        }
        resources.close();
    }

    /** A callback could wait for the very task that made it, or change what that task is reading. */
    public void refuseCallback() {
        if (isInside()) {
            throw new IllegalStateException("a comparator, codec or combiner must not call the sort that called it");
        }
    }

    synchronized boolean isInside() {
        return inside.contains(Thread.currentThread());
    }

    boolean isReleased() {
        return stopped && resources.isEmpty();
    }

    public boolean isStopped() {
        return stopped;
    }

    /** Throws if the sort has failed or is closed. */
    public void checkOpen() {
        if (stopped) {
            throw reason();
        }
    }

    /** As {@link #checkOpen}, and an interrupt of this thread cancels the sort. */
    void check() {
        if (!stopped && Thread.currentThread().isInterrupted()) {
            keep(new CancelledException("the sort was interrupted", null));
        }
        checkOpen();
    }

    /** Stops the sort, with {@code cause} as its failure if it is the first. */
    public void keep(Throwable cause) {
        synchronized (this) {
            if (stopped) {
                return;
            }
            failure = cause;
            stopped = true;
        }
        wakeWaiters.run();
    }

    private synchronized RuntimeException reason() {
        if (closed) {
            return new IllegalStateException("the sort is closed", failure);
        }
        RuntimeException unchecked = Cleanup.unchecked(Objects.requireNonNull(failure));
        failure = unchecked; // so that every call throws the same wrapper
        return unchecked;
    }

    /**
     * Returns once the resources are released; from inside a callback at once, and the last to leave releases them. What
     * could not be released is tried again by the next close.
     */
    void close() {
        synchronized (this) {
            closed = true;
            stopped = true;
        }
        wakeWaiters.run();
        synchronized (this) {
            if (isInside()) {
                lastToLeaveReleases = true;
                return;
            }
            Uninterruptibly.await(this, isEmpty);
        }
        resources.close();
    }
}
