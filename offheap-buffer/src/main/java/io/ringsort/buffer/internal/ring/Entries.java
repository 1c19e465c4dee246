package io.ringsort.buffer.internal.ring;

import io.ringsort.buffer.internal.memory.Memory;

/**
 * A segment's kvmeta: one entry for each record, which the sort moves in its place. Indexes from {@link #count} to twice
 * that are scratch space.
 *
 * <pre>
 * | key word: 64 | partition: 24 | offset of the record in the ring: 40 |
 *                |&lt;-------------------- address --------------------&gt;|
 * </pre>
 *
 * The key word is {@linkplain #flip flipped}.
 */
public final class Entries {
    public static final int BYTES = 16;

    public static final int OFFSET_BITS = 40;

    public static final int MAX_PARTITIONS = 1 << (Long.SIZE - OFFSET_BITS);

    private final Memory memory;
    private final long capacity;
    private final long start;
    private final int count;

    Entries(Memory memory, long capacity, long start, int count) {
        this.memory = memory;
        this.capacity = capacity;
        this.start = start;
        this.count = count;
    }

    public static void checkPartition(int partition, int partitions) {
        if (partition < 0 || partition >= partitions) {
            throw new IllegalArgumentException("partition " + partition + " is not in 0 to " + (partitions - 1));
        }
    }

    public static long addressOf(int partition, long offset) {
        return (long) partition << OFFSET_BITS | offset;
    }

    /** Turns a word in unsigned order into one in signed order. */
    public static long flip(long word) {
        return word ^ Long.MIN_VALUE;
    }

    public static int partitionIn(long address) {
        return (int) (address >>> OFFSET_BITS);
    }

    public static long offsetIn(long address) {
        return address & ((1L << OFFSET_BITS) - 1);
    }

    public Memory memory() {
        return memory;
    }

    long capacity() {
        return capacity;
    }

    public int count() {
        return count;
    }

    long placeOf(int index) {
        long place = start + (long) index * BYTES;
        // No branch: the first wrap would have the JIT throw away every loop of the sort, and compile it again.
        return place - (capacity & (capacity - 1 - place) >> 63);
    }

    public long word(int index) {
        return memory.getLong(placeOf(index));
    }

    public long address(int index) {
        return memory.getSecondLong(placeOf(index));
    }

    public int partition(int index) {
        return partitionIn(address(index));
    }

    long offset(int index) {
        return offsetIn(address(index));
    }

    public void set(int index, long word, long address) {
        memory.putLongs(placeOf(index), word, address);
    }

    public void copy(int from, int to, int length) {
        for (int i = 0; i < length; i++) {
            set(to + i, word(from + i), address(from + i));
        }
    }

    /** Returns the first index in {@code [from, to)} of {@code partition} or a later one. Partitions are in order. */
    public int startOf(int partition, int from, int to) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (partition(middle) < partition) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Returns where the partition of the entry at {@code from} ends, or {@code to} if that is sooner. */
    public int endOfPartition(int from, int to) {
        return startOf(partition(from) + 1, from, to);
    }
}
