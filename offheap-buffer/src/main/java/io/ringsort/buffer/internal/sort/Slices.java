package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.task.WorkerPool;

/** A range of entries, cut evenly for the threads to take in turn. */
record Slices(int from, int size, int count) {
    /** A smaller slice is done before another thread has woken. */
    private static final int MIN_ENTRIES = 1 << 15;

    /** More slices than threads, so that one that joins late still finds work. */
    private static final int PER_THREAD = 4;

    static Slices of(int from, int size, WorkerPool workers) {
        int most = workers.threads() == 1 ? 1 : PER_THREAD * workers.threads();
        return new Slices(from, size, Math.max(1, Math.min(most, size / MIN_ENTRIES)));
    }

    int start(int slice) {
        return from + (int) ((long) size * slice / count);
    }

    int end(int slice) {
        return start(slice + 1);
    }
}
