package io.ringsort.mapreduce.internal.local;

import io.ringsort.mapreduce.internal.plan.MapSplit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Assigns a job's splits to threads in batches of neighbours. A batch shares one buffer, which keeps equal keys in
 * the order of the input, combines across splits, and spares small files a run each. A thread that has finished its
 * batch takes over the later half of the longest one left.
 */
final class SplitScheduler {
    private final List<Batch> all = new ArrayList<>();
    private int assigned;

    /** The splits from {@link #first} on, for as long as {@link #next} gives them. */
    final class Batch {
        private final int first;
        private int next;
        private int end;

        private Batch(int first, int end) {
            this.first = first;
            this.end = end;
            next = first + 1;
        }

        int first() {
            return first;
        }

        /** Returns the split after the last one given, or -1. */
        int next() {
            synchronized (SplitScheduler.this) {
                return next < end ? next++ : -1;
            }
        }
    }

    /** Starts with a batch of about the same length for each of {@code threads}, which is at most the splits. */
    SplitScheduler(List<MapSplit> splits, int threads) {
        double total = (double) MapSplit.weight(splits);
        double passed = 0;
        int end = 0;
        for (int thread = 1; thread <= threads; thread++) {
            int first = end;
            int latest = splits.size() - (threads - thread);
            do {
                passed += (double) splits.get(end++).weight();
            } while (end < latest
                    && (thread == threads
                            || passed + (double) splits.get(end).weight() / 2 < total * thread / threads));
            all.add(new Batch(first, end));
        }
    }

    /** Returns whether some split has not been started. */
    synchronized boolean hasMore() {
        return assigned < all.size() || all.stream().anyMatch(batch -> batch.next < batch.end);
    }

    /** Returns a batch for the calling thread, or null if every split has been started. */
    synchronized @Nullable Batch take() {
        if (assigned == all.size()) {
            Batch longest = Collections.max(all, Comparator.comparingInt(batch -> batch.end - batch.next));
            if (longest.next == longest.end) {
                return null;
            }
            int middle = (longest.next + longest.end) >>> 1;
            all.add(new Batch(middle, longest.end));
            longest.end = middle;
        }
        return all.get(assigned++);
    }
}
