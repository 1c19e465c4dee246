package io.ringsort.mapreduce.internal.local;

import io.ringsort.buffer.internal.support.Uninterruptibly;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Syncs a job's files in the background: large ones while they are written, so that little is left for the commit, and then
 * all of them several at a time, so that they share the file system's journal writes. A thread ends when the queue is empty.
 */
final class WriteBack implements AutoCloseable {
    private static final int MAX_THREADS = 16;

    private final FileStore store;
    private final Workers workers;

    // Guarded by the monitor.
    private final Queue<String> waiting = new ArrayDeque<>();
    private final Set<String> unfinished = new HashSet<>();
    private final List<Thread> threads = new ArrayList<>();
    private int working;

    /** The system reports a failed write once, so a later sync of that file would succeed. */
    private @Nullable Throwable failure;

    WriteBack(FileStore store, Workers workers) {
        this.store = store;
        this.workers = workers;
    }

    /** Starts a sync, unless one of that path is waiting or under way. */
    synchronized void start(String path) {
        if (failure == null && unfinished.add(path)) {
            waiting.add(path);
            if (working < MAX_THREADS) {
                threads.removeIf(thread -> !thread.isAlive());
                Thread thread = workers.newThread(this::work, "ringsort-sync", true);
                threads.add(thread);
                thread.start();
                working++;
            }
        }
    }

    private void work() {
        try {
            for (String path = next(null); path != null; path = next(path)) {
                store.sync(path);
            }
        } catch (Throwable e) {
            fail(e);
        }
    }

    private synchronized @Nullable String next(@Nullable String finished) {
        unfinished.remove(finished);
        if (waiting.isEmpty()) {
            working--;
        }
        return waiting.poll();
    }

    private synchronized void fail(Throwable cause) {
        waiting.clear();
        if (failure == null) {
            failure = cause;
        }
    }

    /** Waits for all that have been started, and throws the first failure. No other thread may start one meanwhile. */
    void await() {
        join();
        synchronized (this) {
            if (failure != null) {
                throw FailureWording.at("cannot write the output to disk", failure);
            }
        }
    }

    void syncAll(List<String> paths) {
        paths.forEach(this::start);
        await();
    }

    private void join() {
        for (int i = 0; i < threads.size(); i++) {
            Uninterruptibly.join(threads.get(i), null);
        }
    }

    /** Drops the syncs that wait, and waits for those under way. */
    @Override
    public void close() {
        synchronized (this) {
            waiting.clear();
        }
        join();
    }
}
