package io.ringsort.buffer.internal;

/** Orders the entries of one partition by key, stably, using the scratch entries that correspond to them. */
interface KeySort {
    /** Sorts {@code [from, to)}, now or in tasks that it forks. */
    void sort(int from, int to);
}
