package io.ringsort.buffer;

import io.ringsort.buffer.internal.config.Setting;

/**
 * One budget of native memory and threads for many sorts, such as those of a server. Give it to each with {@link
 * SortSettings#pool}. It needs no closing, and holds no thread or memory while no sort is open.
 *
 * <p>A sort takes memory as it fills, up to its {@code sortmb} or all that the pool has for rings. When none is left, the largest sort is
 * spilled, even if its owner is doing something else. So a sort waits only for a spill, never for another's end, and one
 * thread may have several open. Results stay in memory while they take no more than half of the pool together.
 *
 * <p>A sort that has failed keeps its memory until it is closed. If such sorts hold all of the pool, others get a
 * little beyond it. So does a sort that is opened by the comparator or combiner of another in the same pool, since that
 * one cannot spill meanwhile. Each ring reserves 32 MiB of address space, so that what it frees returns to the system;
 * the JVM's native memory tracking counts that, though it is never touched.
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
