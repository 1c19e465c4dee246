package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.WordOrder;

/** Gives entries whose words are all equal new words, from the first place at which their keys may differ. */
final class TieBreaker {
    /** Returned for a depth when the keys are equal to their ends. */
    static final int EQUAL = -1;

    /** A shorter common prefix is not worth reading the rest of the keys twice. */
    private static final int MIN_SKIP = 3;

    private final Entries entries;
    private final Memory memory;
    private final WordOrder order;
    private final Crew crew;
    private final RingRecord record;

    TieBreaker(Entries entries, WordOrder order, Crew crew) {
        this.entries = entries;
        this.order = order;
        this.crew = crew;
        memory = entries.memory();
        record = new RingRecord(memory);
    }

    /** Replaces the words at {@code depth}, which are not their keys' last, and returns the new depth. */
    int loadDeeperWords(int from, int to, int depth) {
        int deeper = skipCommonPrefix(from, to, depth + WordOrder.BYTES_PER_WORD);
        if (deeper != EQUAL) {
            for (int start = from, end; start < to; start = end) {
                end = crew.stride(start, to);
                load(start, end, deeper);
            }
        }
        return deeper;
    }

    private int skipCommonPrefix(int from, int to, int depth) {
        long first = record.at(entries.offset(from)).payloadOffset(order) + depth;
        int firstLength = (int) (record.keyEnd() - first);
        int common = firstLength;
        boolean sameLengths = true;
        for (int start = from + 1, end; start < to; start = end) {
            end = crew.stride(start, to);
            for (int i = start; i < end; i++) {
                long other = record.at(entries.offset(i)).payloadOffset(order) + depth;
                int length = (int) (record.keyEnd() - other);
                sameLengths &= length == firstLength;
                common = commonBytes(first, other, Math.min(common, length));
                if (common < MIN_SKIP && !(sameLengths && common == firstLength)) {
                    return depth;
                }
            }
        }
        return sameLengths && common == firstLength ? EQUAL : depth + common;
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

    private void load(int from, int to, int depth) {
        for (int i = from; i < to; i++) {
            long address = entries.address(i);
            entries.set(i, record.at(Entries.offsetIn(address)).word(order, depth), address);
        }
    }
}
