package io.ringsort.buffer.internal;

/**
 * Pulls records into the cache before they are read in sorted order. Java has no prefetch instruction, but a loop of
 * loads that depend on nothing lets the processor wait for many misses at once.
 */
final class Prefetcher {
    /** About as many records as a core can have misses outstanding for. */
    static final int BATCH = 32;

    private static final int CACHE_LINE = 64;

    private final Entries entries;
    private final int reach;

    /** Keeps the compiler from dropping the loads. */
    @SuppressWarnings("unused")
    private long sink;

    /** @param bytes how much of each record will be read, roughly; the hardware streams what lies past two lines */
    Prefetcher(Entries entries, long bytes) {
        this.entries = entries;
        reach = (int) Math.min(Math.max(bytes - Long.BYTES, 0), 2 * CACHE_LINE);
    }

    void fetch(int from, int to) {
        Memory memory = entries.memory();
        long last = entries.capacity() - reach;
        long sum = 0;
        for (int i = from; i < to; i++) {
            long offset = Math.min(entries.offset(i), last);
            sum += memory.getLong(offset) + memory.getLong(offset + reach / 2) + memory.getLong(offset + reach);
        }
        sink = sum;
    }
}
