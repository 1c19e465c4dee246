package io.ringsort.buffer.internal.ring;

import io.ringsort.buffer.internal.memory.Memory;

/**
 * Pulls records into the cache before they are read out of order. Java has no prefetch instruction, but a short loop of
 * loads that depend on nothing lets the processor wait for many misses at once.
 */
public final class Prefetcher {
    /** Enough records that waiting for the last few misses is a small part of the time. */
    public static final int BATCH = 64;

    private static final int CACHE_LINE = 64;

    /** The addresses of the records in hand. */
    public final long[] batch = new long[BATCH];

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
        int reach = (int) Math.min(Math.max(bytes - 1, 0), 2 * CACHE_LINE);
        long sum = touch(count, 0) + touch(count, reach);
        sink = reach > CACHE_LINE ? sum + touch(count, CACHE_LINE) : sum;
    }

    private long touch(int count, int distance) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += memory.peek(Entries.offsetIn(batch[i]) + distance);
        }
        return sum;
    }
}
