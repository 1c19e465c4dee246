package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.guess.Evidence;
import io.ringsort.buffer.internal.guess.Learner;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.task.ScratchPool;
import io.ringsort.codec.internal.OpaqueOrder;
import org.jspecify.annotations.Nullable;

/**
 * Decides which guess each segment is sorted by. A guess is kept for as long as it needs few repairs. Otherwise a new
 * sample is taken, but ever more rarely, since some orders cannot be guessed.
 */
final class Guesser {
    /** A smaller sort is over sooner than a guess is found. */
    private static final int MIN_SORTED = 1 << 14;

    /** A smaller segment has too few keys to spare for a sample. */
    private static final int MIN_ENTRIES = 1 << 11;

    private static final int MAX_SAMPLE = 1 << 12;

    /** Sorting the sample then takes fewer comparisons than checking the segment. */
    private static final int ENTRIES_PER_SAMPLED = 16;

    /** A guess is good enough if no more than one in so many neighbours is the wrong way round. */
    private static final int ENTRIES_PER_MISS = 64;

    private final OpaqueOrder order;
    private final ScratchPool<ChunkSort> chunks;

    // Guarded by this.
    private long entriesSeen;
    private boolean sampled;
    private long poorSegments;

    Guesser(OpaqueOrder order, ScratchPool<ChunkSort> chunks) {
        this.order = order;
        this.chunks = chunks;
    }

    /** The segment's entries are in the order of their partitions. A sample has at most {@code chunkKeys}. */
    OpaqueOrder.@Nullable Guess guessFor(Segment segment, int chunkKeys) {
        int count = segment.entries().count();
        if (isSampleDue(count)) {
            int size = Math.min(Math.min(MAX_SAMPLE, chunkKeys), count / ENTRIES_PER_SAMPLED);
            Evidence evidence = sample(segment, size);
            OpaqueOrder.Guess known = order.withKnown(null);
            if (known != null) {
                evidence.keepTiesOf(known);
            }
            OpaqueOrder.Guess learnt = Learner.learn(evidence);
            order.remember(learnt);
            return learnt;
        }
        return order.guess();
    }

    private synchronized boolean isSampleDue(int entries) {
        entriesSeen += entries;
        boolean wanted = poorSegments == 0 ? order.guess() == null : Long.bitCount(poorSegments) == 1;
        boolean due = wanted && entries >= MIN_ENTRIES && entriesSeen >= MIN_SORTED;
        sampled |= due;
        return due;
    }

    /** Hears how many of a segment's entries were found after one that they belong before. */
    synchronized void sorted(int entries, int misses) {
        if (sampled || order.guess() != null) {
            poorSegments = order.guess() == null || misses > entries / ENTRIES_PER_MISS ? poorSegments + 1 : 0;
        }
    }

    /**
     * Samples as few partitions as it can, since keys that share their first fields are likely to be in the same one. As
     * in the sort itself, keys of different partitions are never compared.
     */
    private Evidence sample(Segment segment, int size) {
        Entries entries = segment.entries();
        int count = entries.count();
        Evidence evidence = new Evidence();
        int from = entries.startOf(entries.partition(count / 2), 0, count);
        for (int left = size, to; left > 0 && from < count; from = to) {
            to = entries.endOfPartition(from, count);
            int taken = Math.min(left, to - from);
            for (int i = 0; i < taken; i++) {
                entries.copy(from + (int) ((long) (to - from) * i / taken), count + i, 1);
            }
            chunks.use(chunk -> chunk.describe(segment, count, count + taken, evidence));
            left -= taken;
        }
        return evidence;
    }
}
