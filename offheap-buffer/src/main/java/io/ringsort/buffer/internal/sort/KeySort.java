package io.ringsort.buffer.internal.sort;

/** Orders the entries of one partition by key, stably, using the scratch entries that correspond to them. */
@FunctionalInterface
interface KeySort {
    /** Sorts {@code [from, to)}, with the help of any idle threads. */
    void sort(int from, int to);
}
