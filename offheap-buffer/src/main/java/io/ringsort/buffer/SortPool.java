package io.ringsort.buffer;

import io.ringsort.buffer.internal.config.Setting;

/**
 * One budget of native memory and threads for many sorts, such as those of a server. Give it to each with {@link
 * SortSettings#pool}. It needs no closing, and holds no thread or memory while no sort is open.
 *
 * <p>A sort takes memory as it fills, up to its {@code sortmb} or all that the pool has for rings. When none is left, the largest sort is
 * spilled, even if its owner is doing something else. So a sort waits only for a spill, never for another's end, and one
 * thread may have several open. Results stay in memory while they take no more than half of the pool together.
 */
public final class SortPool {
    private final int mebibytes;
    private final int threads;

    private SortPool(int mebibytes, int threads) {
        this.mebibytes = mebibytes;
        this.threads = threads;
    }

    /**
     * Makes a pool.
     *
     * @param threads the most that work in the background, for all its sorts; each sort's caller works too
     * @throws SettingException if either is outside the range of {@code sortmb} or {@code ringsort.threads}
     */
    public static SortPool of(int mebibytes, int threads) {
        Setting.SORT_MB.parse("a pool's mebibytes", Integer.toString(mebibytes));
        Setting.THREADS.parse("a pool's threads", Integer.toString(threads));
        return new SortPool(mebibytes, threads);
    }

    /** Returns its memory. Seven eighths are for rings, and the rest for the buffers of spills and merges. */
    public int mebibytes() {
        return mebibytes;
    }

    /** Returns the most threads that work in the background. */
    public int threads() {
        return threads;
    }

    @Override
    public String toString() {
        return "SortPool[" + mebibytes + " MiB, " + threads + " threads]";
    }
}
