package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.ring.Prefetcher;
import io.ringsort.buffer.internal.ring.RingRecord;

/**
 * Gives a group of entries whose words are all equal new words, from the first place at which their keys differ. It serves one
 * thread.
 *
 * <p>Reading a key is a cache miss, so the common prefix is found in the same visit that loads the words. It nearly always has
 * its final length after the first batch; if it shrinks later, the batches before must be loaded again.
 *
 * <p>One visit looks only so far, its <i>reach</i>, and a group that shares all of that is visited again with a longer one.
 * Otherwise keys that are prefixes of one another would be read whole for each key that leaves their group.
 */
abstract sealed class TieBreaker permits GuessedKeys, StoredKeys {
    static final int FIRST_REACH = 256;

    final Memory memory;
    final Prefetcher prefetcher;
    final RingRecord record;

    /** The bytes that the group's keys were known to share. What follows them in a key is its <i>tail</i>. */
    int known;

    /** The bytes that all the tails so far share. */
    int common;

    TieBreaker(Memory memory) {
        this.memory = memory;
        prefetcher = new Prefetcher(memory);
        record = new RingRecord(memory);
    }

    static int further(int reach) {
        return Math.min(reach, 1 << 26) * 8;
    }

    /** Returns the array in which {@link #loadWords} takes addresses and leaves words. */
    final long[] batch() {
        return prefetcher.batch;
    }

    /** Returns the depth of the words that were loaded last. */
    final int depth() {
        return known + common;
    }

    /** Starts on a group whose keys share {@code knownBytes}. */
    abstract void start(int knownBytes, int reach, long firstAddress, long lastAddress);

    /** Brings the keys of the batch's first addresses into the cache, as far as their words at {@code depth} need. */
    abstract void fetch(int count, int depth);

    /** Replaces the batch's addresses with words, and returns whether those of earlier batches are now too deep. */
    abstract boolean loadWords(int count);
}
