package io.ringsort.buffer.internal.ring;

import io.ringsort.buffer.internal.memory.Memory;

/**
 * Pulls records into the cache before they are read out of order. Java has no prefetch instruction, but a short loop of
 * loads that depend on nothing lets the processor wait for many misses at once. It looks ahead a fixed
 * number of instructions, so the places are listed first, and that loop does nothing else.
 */
public final class Prefetcher {
    /** Enough records that waiting for the last few misses is a small part of the time. */
    public static final int BATCH = 128;

    private static final int CACHE_LINE = Memory.CACHE_LINE;
    private static final int MAX_LINES = 3;

    /** The addresses of the records in hand. */
    public final long[] batch = new long[BATCH];

    private final long[] lines = new long[MAX_LINES * BATCH];
    private final Memory memory;

    /** Keeps the compiler from dropping the loads. */
    @SuppressWarnings("unused")
    private long sink;

    public Prefetcher(Memory memory) {
        this.memory = memory;
    }

    /** Takes the addresses of up to a batch of the entries {@code [from, to)}, fetches those, and returns how many. */
    public int fetchEntries(Entries entries, int from, int to, long bytes) {
        int count = Math.min(BATCH, to - from);
        for (int i = 0; i < count; i++) {
            batch[i] = entries.address(from + i);
        }
        fetch(count, bytes);
        return count;
    }

    /** Fetches about the first {@code bytes} of the batch's first records. The hardware streams what follows them. */
    public void fetch(int count, long bytes) {
        int reach = (int) Math.min(Math.max(bytes - 1, 0), (MAX_LINES - 1) * CACHE_LINE);
        int listed = 0;
        for (int i = 0; i < count; i++) {
            long offset = Entries.offsetIn(batch[i]);
            lines[listed] = offset;
            lines[listed + 1] = offset + CACHE_LINE;
            lines[listed + 2] = offset + 2 * CACHE_LINE;
            listed += 1 + (((int) offset & (CACHE_LINE - 1)) + reach) / CACHE_LINE;
        }
        sink = memory.touch(lines, listed);
    }
}
