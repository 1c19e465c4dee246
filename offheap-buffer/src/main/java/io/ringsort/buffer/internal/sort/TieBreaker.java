package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.Prefetcher;
import io.ringsort.buffer.internal.ring.RingRecord;
import io.ringsort.codec.internal.WordOrder;

/**
 * Gives a group of entries whose words are all equal new words, from the first place at which their keys differ.
 *
 * <p>Reading a key is a cache miss, so the common prefix is found in the same visit that loads the words. It nearly
 * always has its final length after the first batch; if it shrinks later, the batches before must be loaded again.
 *
 * <p>One visit looks only so far, its <i>reach</i>, and a group that shares all of that is visited again with a longer
 * one. Otherwise keys that are prefixes of one another would be read whole for each key that leaves their group.
 */
final class TieBreaker {
    /** The lengths in front of a key, and the word after its common prefix. */
    private static final int BYTES_AROUND_DEPTH = 32;

    static final int FIRST_REACH = 256;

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

    static int further(int reach) {
        return Math.min(reach, 1 << 26) * 8;
    }

    /**
     * Starts on a group whose keys share {@code knownBytes}. Its first and last keys are compared at once: if it is in any
     * order, they share the least.
     */
    void start(int knownBytes, int reach, long firstAddress, long lastAddress) {
        known = knownBytes;
        firstTail = tailOf(firstAddress);
        int limit = (int) Math.min(reach, record.keyEnd() - firstTail);
        long lastTail = tailOf(lastAddress);
        common = commonBytes(firstTail, lastTail, (int) Math.min(limit, record.keyEnd() - lastTail));
    }

    private long tailOf(long address) {
        return record.at(Entries.offsetIn(address)).payloadOffset(order) + known;
    }

    /** Returns the depth of the words that were loaded last. */
    int depth() {
        return known + common;
    }

    /** Brings the keys of the batch's first addresses into the cache, as far as their words at {@code depth}. */
    void fetch(int count, int depth) {
        prefetcher.fetch(count, depth + (long) BYTES_AROUND_DEPTH);
    }

    /** Replaces the batch's addresses with words, and returns whether those of earlier batches are now too deep. */
    boolean loadWords(int count) {
        long[] batch = prefetcher.batch;

        for (int i = 0; i < count; i++) {
            tails[i] = tailOf(batch[i]);
            tailLengths[i] = (int) (record.keyEnd() - tails[i]);
        }
        int before = common;
        int shared = before;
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
