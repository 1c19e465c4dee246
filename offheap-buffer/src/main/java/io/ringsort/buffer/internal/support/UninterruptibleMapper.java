package io.ringsort.buffer.internal.support;

import java.io.IOException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Maps files on a private thread, which nobody can interrupt. If an interrupt comes while the JDK maps a file, it
 * drops the new mapping without unmapping it, which holds the file's disk space until the process ends.
 */
public final class UninterruptibleMapper {
    /** A step with files. */
    @FunctionalInterface
    public interface Step<T> {
        T run() throws IOException;
    }

    /** Holds the outcome, so that handing it over allocates nothing. */
    private static final class Request<T> {
        final Step<T> step;

        @Nullable
        T result;

        @Nullable
        Throwable failure;

        boolean done;

        Request(Step<T> step) {
            this.step = step;
        }

        void serve() {
            try {
                result = step.run();
            } catch (Throwable e) {
                failure = e;
            }
        }
    }

    @SuppressWarnings("UnnecessaryLambda") // made in advance, so that the thread allocates nothing
    private final BooleanSupplier isWanted = () -> this.request != null || this.closed;

    // Guarded by this.
    private @Nullable Thread thread;
    private @Nullable Request<?> request;
    private boolean closed;

    /** Runs {@code step} where no interrupt reaches it, and waits for it whatever happens. */
    public <T> T run(Step<T> step) throws IOException {
        return Thread.currentThread() instanceof WorkerThread own
                ? own.uninterruptibly(step)
                : runOnPrivateThread(step);
    }

    private synchronized <T> T runOnPrivateThread(Step<T> step) throws IOException {
        Request<T> mine = new Request<>(step);
        BooleanSupplier served = () -> mine.done;
        Uninterruptibly.await(this, () -> request == null);
        if (thread == null) {
            Thread started = new Thread(this::serve, "ringsort-mapper");
            started.setDaemon(true);
            started.start();
            thread = started;
        }
        request = mine;
        notifyAll();
        Uninterruptibly.await(this, served);
        if (mine.failure == null) {
            return Objects.requireNonNull(mine.result);
        }
        if (mine.failure instanceof IOException e) {
            throw e;
        }
        throw Cleanup.unchecked(mine.failure);
    }

    private synchronized void serve() {
        while (true) {
            Uninterruptibly.await(this, isWanted);
            Request<?> next = request;
            if (next == null) {
                return;
            }
            next.serve();
            next.done = true;
            request = null;
            notifyAll();
        }
    }

    /** Ends the thread. Nobody may call {@link #run} any more. */
    public void close() {
        Thread started;
        synchronized (this) {
            closed = true;
            notifyAll();
            started = thread;
        }
        if (started != null) {
            Uninterruptibly.join(started, null);
        }
    }
}
