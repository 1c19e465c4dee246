package io.ringsort.mapreduce.internal.local;

import io.ringsort.mapreduce.internal.plan.MapSplit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Deals a job's splits to threads as stretches of neighbours. A stretch shares one buffer, which keeps equal keys in
 * the order of the input, combines across splits, and spares small files a run each. A thread that has finished its
 * stretch takes over the later half of the longest one left.
 */
final class Stretches {
    private final List<Stretch> all = new ArrayList<>();
    private int dealt;

    /** The splits from {@link #first} on, for as long as {@link #next} gives them. */
    final class Stretch {
        private final int first;
        private int next;
        private int end;

        private Stretch(int first, int end) {
            this.first = first;
            this.end = end;
            next = first + 1;
        }

        int first() {
            return first;
        }

        /** Returns the split after the last one given, or -1. */
        int next() {
            synchronized (Stretches.this) {
                return next < end ? next++ : -1;
            }
        }
    }

    /** Starts with a stretch of about the same length for each of {@code threads}, which is at most the splits. */
    Stretches(List<MapSplit> splits, int threads) {
        double total = 0;
        for (MapSplit split : splits) {
            total += (double) split.weight();
        }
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
            all.add(new Stretch(first, end));
        }
    }

    /** Returns whether some split has not been started. */
    synchronized boolean hasMore() {
        return dealt < all.size() || all.stream().anyMatch(stretch -> stretch.next < stretch.end);
    }

    /** Returns a stretch for the calling thread, or null if every split has been started. */
    synchronized @Nullable Stretch take() {
        if (dealt == all.size()) {
            Stretch longest = Collections.max(all, Comparator.comparingInt(stretch -> stretch.end - stretch.next));
            if (longest.next == longest.end) {
                return null;
            }
            int middle = (longest.next + longest.end) >>> 1;
            all.add(new Stretch(middle, longest.end));
            longest.end = middle;
        }
        return all.get(dealt++);
    }
}
