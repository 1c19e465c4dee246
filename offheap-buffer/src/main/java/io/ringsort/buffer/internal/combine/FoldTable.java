package io.ringsort.buffer.internal.combine;

import io.ringsort.buffer.internal.record.GroupKey;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.ring.FrameSink;
import io.ringsort.buffer.internal.ring.Prefetcher;
import io.ringsort.buffer.internal.ring.Ring;
import io.ringsort.buffer.internal.ring.RingRecord;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import java.util.Arrays;

/**
 * Folds duplicates on their way from a collector to the ring: records on the heap, with a hash index over them. A value
 * is folded into the latest record of its key if the result has the same length; otherwise the new record is kept and
 * becomes the latest. Either way values keep their order. A full table moves to the ring and starts again, larger at
 * first, and it rests while few keys repeat.
 *
 * <pre>
 * a slot   | some bits of the hash: 11 | offset of a kept record + 1: 21 |, or 0
 * </pre>
 */
public final class FoldTable {
    /** Stays in the cache, and keeps every offset within its bits. */
    private static final int MAX_KEPT_BYTES = 3 << 19;

    private static final int OFFSET_MASK = (1 << 21) - 1;
    private static final int MIN_SLOTS = 1 << 10;
    private static final int MAX_SLOTS = 1 << 18;

    /** Bounds the work for keys that were chosen to collide. One that is not found is folded after the sort. */
    private static final int MAX_PROBES = 16;

    /** Records to let pass after a poor table, as a multiple of what it held. */
    private static final int REST = 20;

    private final FrameSink ring;
    private final Ledger ledger;
    private final Fold fold;
    private final int trailerBytes;
    private final long maxCharge;
    private final ByteSink kept = new ByteSink();
    private final RecordView added = new RecordView();
    private final RecordView earlier = new RecordView();
    private final ByteSink scratch = new ByteSink();
    private final long[] hashes = new long[Prefetcher.BATCH];
    private int[] slots = new int[MIN_SLOTS];
    private int keptRecords;

    /** The kept records, and their bytes, that are in the ring already and serve only to drop their repeats. */
    private int flushedRecords;

    private int flushedBytes;

    /** Records that were folded into the kept ones. */
    private long folded;

    /** Those of them that the ledger has not been told of. Its counts are shared between cores, so it is told once a frame. */
    private int unreported;

    private int resting;

    /** Keeps the compiler from dropping the loads that prefetch. */
    @SuppressWarnings("unused")
    private int prefetched;

    /** @param maxCharge how much it may keep; see {@link Ring#charge} */
    FoldTable(FrameSink ring, Fold fold, int trailerBytes, long maxCharge, Ledger ledger) {
        this.ring = ring;
        this.fold = fold;
        this.trailerBytes = trailerBytes;
        this.maxCharge = maxCharge;
        this.ledger = ledger;
    }

    /** Takes a frame of {@code count} records, none of them large. */
    public void append(byte[] frame, int length, int count) {
        if (resting > 0) {
            resting -= count;
            ring.append(frame, 0, length, count);
            return;
        }
        for (int at = 0, left = count; left > 0; left -= hashes.length) {
            int batch = Math.min(left, hashes.length);
            hash(frame, at, batch);
            prefetch(batch);
            at = absorb(frame, at, batch);
        }
        ledger.combined(unreported, 0);
        unreported = 0;
        if (resting > 0) {
            empty();
        }
    }

    private void hash(byte[] frame, int from, int count) {
        for (int i = 0, at = from; i < count; i++) {
            added.wrap(frame, at);
            hashes[i] = Bytes.mixWithSlack(frame, added.keyOffset(), added.keyLength(), partitionOf(added));
            at = added.end() + trailerBytes;
        }
    }

    /** Waits for a batch's cache misses all at once, as {@link Prefetcher} does. */
    private void prefetch(int count) {
        byte[] records = kept.array();
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += records[slots[indexOf(hashes[i], 0)] & OFFSET_MASK];
        }
        prefetched = sum;
    }

    /** Returns the offset after the batch. */
    private int absorb(byte[] frame, int from, int count) {
        int at = from;
        int before = 0;
        for (int i = 0; i < count; i++) {
            added.wrap(frame, at);
            int next = added.end() + trailerBytes;
            if (foldAdded(hashes[i])) {
                before++;
            } else {
                keep(frame, at, next - at);
            }
            at = next;
        }
        folded += before;
        unreported += before;
        return at;
    }

    /** Returns true if the added record went into an earlier one. Otherwise it is indexed as the next to be kept. */
    private boolean foldAdded(long hash) {
        int tag = (int) hash & ~OFFSET_MASK;
        for (int probe = 0; probe < MAX_PROBES; probe++) {
            int index = indexOf(hash, probe);
            int slot = slots[index];
            if (slot != 0) {
                if ((slot & ~OFFSET_MASK) != tag || !hasKeyOfAdded((slot & OFFSET_MASK) - 1)) {
                    continue;
                }
                if (fold.foldInPlace(earlier, added, scratch)) {
                    return true;
                }
            }
            slots[index] = tag | (kept.length() + 1);
            break;
        }
        return false;
    }

    private int indexOf(long hash, int probe) {
        return ((int) (hash >>> 40) + probe) & (slots.length - 1);
    }

    private boolean hasKeyOfAdded(int offset) {
        earlier.wrap(kept.array(), offset);
        return GroupKey.sameKeyBytes(earlier, added) && partitionOf(earlier) == partitionOf(added);
    }

    private int partitionOf(RecordView record) {
        return RingRecord.partition(Bytes.getLong(record.array(), record.end()), trailerBytes);
    }

    private void keep(byte[] frame, int offset, int length) {
        kept.write(frame, offset, length);
        keptRecords++;
        if (keptRecords >= slots.length / 2 && slots.length < MAX_SLOTS) {
            empty();
            slots = new int[4 * slots.length];
        } else if (keptRecords >= slots.length / 2
                || kept.length() >= MAX_KEPT_BYTES
                || Ring.charge(kept.length(), keptRecords) >= maxCharge) {
            if (folded < keptRecords / 2) {
                resting = REST * keptRecords;
            }
            empty();
        }
    }

    /** Moves the kept records to the ring, so that whatever enters it next comes after them. */
    public void flush() {
        if (!fold.keepsFirst()) {
            empty();
        } else {
            pass();
        }
    }

    private void pass() {
        if (keptRecords > flushedRecords) {
            ring.append(kept.array(), flushedBytes, kept.length() - flushedBytes, keptRecords - flushedRecords);
            flushedRecords = keptRecords;
            flushedBytes = kept.length();
        }
    }

    private void empty() {
        if (keptRecords > 0) {
            pass();
            Arrays.fill(slots, 0);
            kept.setLength(0);
            keptRecords = 0;
            flushedRecords = 0;
            flushedBytes = 0;
            folded = 0;
        }
    }

    /** Lets go of the memory, after the last {@link #flush}. */
    public void release() {
        slots = new int[1];
        kept.clear(0);
    }
}
