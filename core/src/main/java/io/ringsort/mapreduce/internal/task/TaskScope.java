package io.ringsort.mapreduce.internal.task;

import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.mapreduce.CacheFile;
import io.ringsort.mapreduce.Context;
import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Context} that users' code gets, in a task or a run of the combiner. It guards Ringsort from that code: a
 * call from the wrong thread, from inside another call or after the end is refused, and a failure that the code
 * catches is thrown again.
 */
abstract class TaskScope implements Context<Object, Object> {
    private static final long REPORT_NANOS = 50_000_000;
    private static final int MAX_STRIDE = 1 << 16;

    final TaskHost host;
    final TaskCounters counters = new TaskCounters();

    /** Where the task is, for a failure's message; null while it reduces groups. */
    @Nullable
    String stage = "in setup";

    private final CacheFiles cacheFiles;
    private final Thread owner = Thread.currentThread();

    /** Whether Ringsort's own code is running, which a codec, comparator or writer must not call back into. */
    private boolean busy;

    private boolean ended;
    private @Nullable Throwable failure;

    // Reading the clock costs as much as a record, so it is read every `stride` records, however fast they come.
    private int stride = 1;
    private int untilReport = 1;
    private long lastReport = System.nanoTime();

    /** Work that runs the user's code, which may throw anything. */
    @FunctionalInterface
    interface Body {
        void run() throws Exception;
    }

    TaskScope(TaskHost host, CacheFiles cacheFiles) {
        this.cacheFiles = cacheFiles;
        this.host = host;
    }

    /** Takes a record that the user's code has emitted. */
    abstract void write(Object key, Object value) throws IOException;

    abstract void write(NamedOutput<?, ?> output, Object key, Object value) throws IOException;

    double progress() {
        return 0;
    }

    @Override
    public final void emit(Object key, Object value) {
        enter();
        try {
            write(key, value);
        } catch (Throwable e) {
            throw fail(e);
        }
        leave();
    }

    @Override
    public final <A, B> void emit(NamedOutput<A, B> output, A key, B value) {
        enter();
        try {
            write(output, key, value);
        } catch (Throwable e) {
            throw fail(e);
        }
        leave();
    }

    /** Starts a call from the user's code, which must end in {@link #leave} or {@link #fail}. */
    final void enter() {
        if (busy || Thread.currentThread() != owner) {
            throw refusal();
        }
        busy = true;
    }

    final void leave() {
        busy = false;
    }

    private RuntimeException refusal() {
        if (Thread.currentThread() != owner) {
            return new IllegalStateException("a task's context and values belong to the thread that runs the task");
        }
        if (failure != null) {
            return unchecked(failure);
        }
        return new IllegalStateException(
                ended ? "the task has ended" : "a codec, comparator, partitioner or writer called back into its task");
    }

    /** Remembers the first failure, and returns what to throw at the user's code. Every later call is refused. */
    final RuntimeException fail(Throwable thrown) {
        if (failure == null) {
            failure = thrown;
        }
        return unchecked(thrown);
    }

    private static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException e ? e : new JobException(FailureWording.describe(thrown), thrown);
    }

    /** Returns the first failure, which the user's code may have caught before it threw {@code thrown}. */
    final Throwable firstCause(Throwable thrown) {
        return failure != null ? failure : thrown;
    }

    /** Runs between records: it stops a task that is cancelled, and reports now and then. */
    final void tick() {
        host.checkCancelled();
        if (--untilReport == 0) {
            long now = System.nanoTime();
            stride = now - lastReport < REPORT_NANOS ? Math.min(2 * stride, MAX_STRIDE) : Math.max(stride / 2, 1);
            untilReport = stride;
            lastReport = now;
            report();
        }
    }

    void report() {
        counters.publish(host);
        host.progress(progress());
    }

    /** Throws a failure that the user's code has caught. */
    final void checkHealthy() {
        if (failure != null) {
            throw unchecked(failure);
        }
    }

    /** Runs {@code body}, then {@code cleanUp} whatever happens, and throws the first failure of the two. */
    final void runWithCleanUp(Body body, AutoCloseable cleanUp) throws Exception {
        try {
            body.run();
            checkHealthy();
        } catch (Throwable first) {
            Throwable cause = firstCause(first);
            failure = cause;
            Cleanup.after(cause, cleanUp);
            throw first;
        }
        cleanUp.close();
        checkHealthy();
    }

    /** Refuses every later call, and publishes the last counts. */
    final void end() {
        busy = true;
        ended = true;
        counters.publish(host);
    }

    @Override
    public FileStore files() {
        return host.files();
    }

    @Override
    public final Optional<String> property(String name) {
        return host.property(name);
    }

    @Override
    public final Counter counter(String group, String name) {
        if (Thread.currentThread() != owner) {
            throw refusal();
        }
        return counters.get(group, name);
    }

    @Override
    public final <T> T cached(CacheFile<T> file) {
        return cacheFiles.get(file, host);
    }
}
