package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.guess.Evidence;
import io.ringsort.buffer.internal.guess.Keys;
import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.Prefetcher;
import io.ringsort.buffer.internal.ring.RingRecord;
import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.task.CallbackLock;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.OpaqueOrder;

/**
 * Sorts a few thousand entries for one thread: copies their keys to the heap, where the comparator finds them in the cache.
 * Only the comparing needs the {@link CallbackLock}.
 */
final class ChunkSort {
    static final int MAX_KEYS = 1 << 13;

    static final int MAX_BYTES = 320 << 10;

    /** What {@link #trySort} returns if the keys are too long to be held at once. */
    static final int TOO_LONG = -1;

    private final RingRecord record;
    private final Prefetcher prefetcher;

    private final CallbackLock lock;
    private final WorkerPool workers;
    private final Keys keys = new Keys();

    private final Repair repair;
    private long[] addresses = {};

    /** The numbers of the keys, in the order found so far. */
    private int[] sorted = {};

    /** The mean size of the last keys, which is how much of the next ones to fetch. */
    private int keyBytes;

    ChunkSort(Memory ring, OpaqueOrder order, CallbackLock lock, WorkerPool workers) {

        this.lock = lock;
        this.workers = workers;
        record = new RingRecord(ring);
        prefetcher = new Prefetcher(ring);
        repair = new Repair(keys, order, workers);
    }

    /** Sorts at most {@link #MAX_KEYS} entries, and returns how many neighbours the comparator found the wrong way round. */
    int trySort(Segment segment, int from, int to) {
        Entries entries = segment.entries();
        if (!copyKeys(entries, from, to)) {
            return TOO_LONG;
        }

        int misses = lock.call(() -> repair.sort(sorted, key -> segment.arrival(addresses[key])));
        for (int i = from; i < to; i++) {
            entries.set(i, 0, addresses[sorted[i - from]]);
        }
        return misses;
    }

    /** Sorts a sample of one partition by the comparator alone, and adds what that shows to {@code evidence}. */
    void describe(Segment segment, int from, int to, Evidence evidence) {
        if (to - from < 2 || trySort(segment, from, to) == TOO_LONG) {
            return;
        }
        lock.run(() -> addRow(to - from, evidence));
    }

    private void addRow(int count, Evidence evidence) {
        evidence.startRow();
        for (int i = 0; i < count; i++) {
            int key = sorted[i];
            boolean tied = i > 0 && repair.compareKeys(sorted[i - 1], key) == 0;
            evidence.add(keys.array(), keys.offset(key), keys.length(key), tied);
        }
    }

    private boolean copyKeys(Entries entries, int from, int to) {
        workers.check();
        if (to - from > sorted.length) {
            addresses = new long[Math.min(MAX_KEYS, entries.count())];
            sorted = new int[addresses.length];
        }
        keys.clear();
        while (from + keys.count() < to) {
            if (!copyBatch(prefetcher.fetchEntries(entries, from + keys.count(), to, keyBytes + (long) Long.BYTES))) {
                return false;
            }
            keyBytes = keys.bytes().length() / keys.count();
        }
        return true;
    }

    private boolean copyBatch(int count) {
        for (int i = 0; i < count; i++) {
            long address = prefetcher.batch[i];
            if (record.at(Entries.offsetIn(address)).keyLength()
                    > MAX_BYTES - keys.bytes().length()) {
                return false;
            }
            addresses[keys.count()] = address;
            sorted[keys.count()] = keys.count();
            record.copyKeyTo(keys.bytes());
            keys.endKey();
        }
        return true;
    }
}
