package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.Prefetcher;
import io.ringsort.codec.internal.WordOrder;

/** Takes words from keys as they lie in the ring. */
final class StoredKeys extends TieBreaker {
    /** The lengths in front of a key, and the word after its common prefix. */
    private static final int BYTES_AROUND_DEPTH = 32;

    private final WordOrder order;
    private final long[] tails = new long[Prefetcher.BATCH];
    private final int[] tailLengths = new int[Prefetcher.BATCH];
    private long firstTail;

    StoredKeys(Memory memory, WordOrder order) {
        super(memory);
        this.order = order;
    }

    /** The first and last keys are compared at once: if the group is in any order, they share the least. */
    @Override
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

    @Override
    void fetch(int count, int depth) {
        prefetcher.fetch(count, depth + (long) BYTES_AROUND_DEPTH);
    }

    @Override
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
