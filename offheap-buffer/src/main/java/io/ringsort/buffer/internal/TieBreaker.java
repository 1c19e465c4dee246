package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.WordOrder;

/**
 * Gives a group of entries whose words are all equal new words, from the first place at which their keys differ.
 *
 * <p>Reading a key is a cache miss, so the common prefix is found in the same visit that loads the words. It nearly
 * always has its final length after the first batch; if it shrinks later, the batches before must be loaded again.
 */
final class TieBreaker {
    /** The lengths in front of a key, and the word after its common prefix. */
    private static final int BYTES_AROUND_DEPTH = 32;

    private final Memory memory;
    private final WordOrder order;
    private final Prefetcher prefetcher;
    private final RingRecord record;
    private final long[] tails = new long[Prefetcher.BATCH];
    private final int[] tailLengths = new int[Prefetcher.BATCH];

    /** The bytes that the group's keys were known to share. What follows them in a key is its <i>tail</i>. */
    private int known;

    private long firstTail;

    /** The bytes that all the tails so far share. */
    private int common;

    TieBreaker(Memory memory, WordOrder order) {
        this.order = order;
        this.memory = memory;
        prefetcher = new Prefetcher(memory);
        record = new RingRecord(memory);
    }

    /** Returns the array in which {@link #loadWords} takes addresses and leaves words. */
    long[] batch() {
        return prefetcher.batch;
    }

    /** Starts on a group whose words at {@code depth} are equal, and not their keys' last. */
    void start(int depth) {
        known = depth + WordOrder.BYTES_PER_WORD;
        common = -1;
    }

    /** Returns the depth of the words that were loaded last. */
    int depth() {
        return known + common;
    }

    /** Replaces the batch's addresses with words, and returns whether those of earlier batches are now too deep. */
    boolean loadWords(int count) {
        long[] batch = prefetcher.batch;
        prefetcher.fetch(count, known + Math.max(common, 0) + (long) BYTES_AROUND_DEPTH);
        for (int i = 0; i < count; i++) {
            tails[i] = record.at(Entries.offsetIn(batch[i])).payloadOffset(order) + known;
            tailLengths[i] = (int) (record.keyEnd() - tails[i]);
        }
        int before = common;
        if (before < 0) {
            firstTail = tails[0];
        }
        int shared = before < 0 ? tailLengths[0] : before;
        for (int i = 0; i < count && shared > 0; i++) {
            shared = commonBytes(firstTail, tails[i], Math.min(shared, tailLengths[i]));
        }
        for (int i = 0; i < count; i++) {
            batch[i] = Entries.flip(order.word(memory.getBigEndianLong(tails[i] + shared), tailLengths[i] - shared));
        }
        common = shared;
        return shared < before;
    }

    private int commonBytes(long left, long right, int limit) {
        for (int same = 0; same < limit; same += Long.BYTES) {
            long difference = memory.getBigEndianLong(left + same) ^ memory.getBigEndianLong(right + same);
            if (difference != 0) {
                return Math.min(limit, same + Long.numberOfLeadingZeros(difference) / Byte.SIZE);
            }
        }
        return limit;
    }
}
