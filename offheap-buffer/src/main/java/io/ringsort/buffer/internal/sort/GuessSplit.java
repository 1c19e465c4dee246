package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.guess.Keys;
import io.ringsort.buffer.internal.guess.Words;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.Prefetcher;
import io.ringsort.buffer.internal.ring.RingRecord;
import io.ringsort.buffer.internal.stats.Phase;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.OpaqueOrder.Guess;

/**
 * Sorts a large range of entries by one word of their guessed sort keys, stably and on all threads. The word starts after
 * what a sample of the keys have in common, so each key is read only once.
 */
final class GuessSplit implements KeySort {
    private static final int SAMPLE = 64;

    private final Entries entries;
    private final Guess guess;
    private final int keyBytes;
    private final KeySort byWords;
    private final WorkerPool workers;

    /** @param keyBytes the size of a typical key */
    GuessSplit(Entries entries, Guess guess, int keyBytes, KeySort byWords, WorkerPool workers) {
        this.entries = entries;
        this.guess = guess;
        this.keyBytes = keyBytes;
        this.byWords = byWords;
        this.workers = workers;
    }

    @Override
    public void sort(int from, int to) {
        ByteSink prefix = likelyPrefix(from, to);
        Slices slices = Slices.of(from, to - from, workers);
        workers.forEach(Phase.SORT, slices.count(), slice -> loadWords(slices.start(slice), slices.end(slice), prefix));
        byWords.sort(from, to);
    }

    private ByteSink likelyPrefix(int from, int to) {
        ByteSink prefix = new SortKeys().of(entries.address(from));
        SortKeys sortKeys = new SortKeys();
        for (int i = 1; i <= SAMPLE; i++) {
            ByteSink key = sortKeys.of(entries.address(from + (int) ((to - 1L - from) * i / SAMPLE)));
            int shorter = Math.min(prefix.length(), key.length());
            prefix.setLength(Bytes.commonPrefixWithSlack(prefix.array(), 0, key.array(), 0, shorter));
        }
        return prefix;
    }

    private void loadWords(int from, int to, ByteSink prefix) {
        Prefetcher prefetcher = new Prefetcher(entries.memory());
        SortKeys sortKeys = new SortKeys();
        for (int next = from, fetched; next < to; next += fetched) {
            workers.check();
            fetched = prefetcher.fetchEntries(entries, next, to, keyBytes);
            loadBatch(prefetcher.batch, fetched, next, sortKeys, prefix);
        }
    }

    private void loadBatch(long[] addresses, int count, int first, SortKeys sortKeys, ByteSink prefix) {
        for (int i = 0; i < count; i++) {
            ByteSink key = sortKeys.of(addresses[i]);
            entries.set(
                    first + i, Words.after(prefix.array(), prefix.length(), key.array(), key.length()), addresses[i]);
        }
    }

    /** Makes the sort keys of records, for one thread. Each overwrites the one before. */
    private final class SortKeys {
        private final RingRecord record = new RingRecord(entries.memory());
        private final ByteSink key = new ByteSink();
        private final ByteSink sortKey = new ByteSink();

        ByteSink of(long address) {
            int whole = record.at(Entries.offsetIn(address)).keyLength();
            int length = Math.min(whole, Keys.MAX_GUESSED_BYTES);
            entries.memory().copyTo(record.keyEnd() - whole, key.reserve(length), 0, length);
            sortKey.setLength(0);
            guess.appendSortKey(key.array(), 0, length, sortKey);
            return sortKey;
        }
    }
}
