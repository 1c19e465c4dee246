package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.WordOrder;

/** Spreads a radix sort over the crew: splits a large range into cache-sized ones, and forks a task for each. */
final class SharedRadixSort implements KeySort {
    private final Crew.Tasks tasks;
    private final Pool<RadixSort> sorts;

    SharedRadixSort(Entries entries, WordOrder order, Crew crew, Crew.Tasks tasks) {
        this.tasks = tasks;
        sorts = new Pool<>(() -> new RadixSort(entries, order, crew));
    }

    @Override
    public void sort(int from, int to) {
        sort(from, to, 0);
    }

    private void sort(int from, int to, int depth) {
        sorts.use(sort -> {
            if (to - from <= TASK_ENTRIES) {
                sort.sort(from, to, depth);
            } else {
                sort.split(from, to, depth, this::fork);
            }
        });
    }

    private void fork(int from, int to, int depth) {
        tasks.fork(Phase.SORT, () -> sort(from, to, depth));
    }
}
