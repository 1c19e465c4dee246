package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockPool;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordBuilder;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.Prefetcher;
import io.ringsort.buffer.internal.ring.RingRecord;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.task.CallbackLock;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.buffer.internal.tournament.Merger;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Merges sorted parts of a segment's entries under an order that can only compare. A large merge is cut at sampled keys
 * into ranges, which threads take in turn. Cuts never go back, so an inconsistent order loses nothing.
 */
final class PartMerge {
    private static final int LANE_BYTES = 8 << 10;

    /** Makes finding a range's ends a small part of merging it. */
    private static final int MIN_RANGE_ENTRIES = 1 << 15;

    private final Entries entries;
    private final KeyOrder orderThenArrival;
    private final int keyBytes;
    private final CallbackLock lock;
    private final WorkerPool workers;
    private final KeySlots slots;

    /** Part {@code i} is the entries from {@code bounds[i]} to {@code bounds[i + 1]}. */
    private int[] bounds = {};

    private int parts;

    /** @param keyBytes the size of a typical key */
    PartMerge(Entries entries, KeyOrder orderThenArrival, int keyBytes, CallbackLock lock, WorkerPool workers) {
        this.entries = entries;
        this.orderThenArrival = orderThenArrival;
        this.keyBytes = keyBytes;
        this.lock = lock;
        this.workers = workers;
        slots = orderThenArrival.newSlots(2);
    }

    void run(int[] partBounds) {
        bounds = partBounds;
        parts = lock.call(this::joinPartsInOrder);
        if (parts == 1) {
            return;
        }
        int size = bounds[parts] - bounds[0];
        int wanted = lock.isExclusive() || workers.threads() == 1
                ? 1
                : Math.min(size / MIN_RANGE_ENTRIES, 2 * workers.threads());
        int[][] cuts = cut(Math.max(1, Math.min(wanted, parts)));
        workers.forEach(
                Phase.SORT, cuts.length - 1, range -> lock.run(() -> mergeToScratch(cuts[range], cuts[range + 1])));
        Slices slices = Slices.of(bounds[0], size, workers);
        workers.forEach(Phase.SORT, slices.count(), slice -> {
            int from = slices.start(slice);
            entries.copy(entries.count() + from, from, slices.end(slice) - from);
        });
    }

    /** Drops the bounds between parts that are in order already, and returns how many parts are left. */
    private int joinPartsInOrder() {
        int left = 0;
        for (int i = 1; i < bounds.length; i++) {
            if (i == bounds.length - 1 || compare(bounds[i] - 1, bounds[i]) > 0) {
                bounds[++left] = bounds[i];
            }
        }
        return left;
    }

    /** Returns, for each cut and for both ends, an index in each part. */
    private int[][] cut(int ranges) {
        int[][] cuts = new int[ranges + 1][];
        cuts[0] = Arrays.copyOfRange(bounds, 0, parts);
        cuts[ranges] = Arrays.copyOfRange(bounds, 1, parts + 1);
        int[] sample = ranges > 1 ? sortedSample() : new int[0];
        for (int range = 1; range < ranges; range++) {
            cuts[range] = new int[parts];
            for (int part = 0; part < parts; part++) {
                cuts[range][part] = firstNotBefore(sample[range * parts / ranges], cuts[range - 1][part], part);
            }
        }
        return cuts;
    }

    /** Takes one entry of each part, a little further into each, so that parts alike and parts apart both cut evenly. */
    private int[] sortedSample() {
        int[] sample = new int[parts];
        for (int part = 0; part < parts; part++) {
            int entry = bounds[part] + (int) ((long) (bounds[part + 1] - bounds[part]) * part / parts);
            int hole = part;
            for (; hole > 0 && compare(sample[hole - 1], entry) > 0; hole--) {
                sample[hole] = sample[hole - 1];
            }
            sample[hole] = entry;
        }
        return sample;
    }

    private int firstNotBefore(int entry, int from, int part) {
        int low = from;
        int high = bounds[part + 1];
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (compare(middle, entry) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int compare(int leftEntry, int rightEntry) {
        load(0, leftEntry);
        load(1, rightEntry);
        return slots.compare(0, 1);
    }

    private void load(int slot, int entry) {
        ByteSink key = new ByteSink();
        new RingRecord(entries.memory())
                .at(Entries.offsetIn(entries.address(entry)))
                .copyKeyTo(key);
        key.writeLong(entries.address(entry));
        slots.load(slot, key.array(), 0, key.length());
    }

    private void mergeToScratch(int[] from, int[] to) {
        List<BlockSource> lanes = new ArrayList<>();
        int next = entries.count() + bounds[0];
        for (int part = 0; part < parts; part++) {
            lanes.add(new KeysWithAddresses(from[part], to[part]));
            next += from[part] - bounds[part];
        }
        BlockSource merger = new Merger(lanes, orderThenArrival, new BlockPool());
        RecordView record = new RecordView();
        for (Block block = new Block(); merger.fill(block); ) {
            workers.check();
            for (int at = 0; at < block.length(); at = record.end()) {
                record.wrap(block.array(), at);
                entries.set(next++, 0, Bytes.getLong(record.array(), record.valueOffset() - Long.BYTES));
            }
        }
    }

    /** A sorted part as records with no values, whose keys end with their entries' addresses. */
    private final class KeysWithAddresses implements BlockSource {
        private final RingRecord record = new RingRecord(entries.memory());
        private final Prefetcher prefetcher = new Prefetcher(entries.memory());
        private final int end;
        private int next;

        KeysWithAddresses(int from, int to) {
            next = from;
            end = to;
        }

        @Override
        public boolean fill(Block block) {
            block.reset(0);
            block.bytes().reserve((int) Math.min(LANE_BYTES, (keyBytes + 16L) * (end - next)));
            RecordBuilder builder = new RecordBuilder(block.bytes());
            int first = next;
            while (next < end && block.length() < LANE_BYTES) {
                int fetched = prefetcher.fetchEntries(entries, next, end, keyBytes + (long) Long.BYTES);
                for (int i = 0; i < fetched && block.length() < LANE_BYTES; i++, next++) {
                    ByteSink out = builder.begin();
                    record.at(Entries.offsetIn(prefetcher.batch[i])).copyKeyTo(out);
                    out.writeLong(prefetcher.batch[i]);
                    builder.endKey();
                    builder.end();
                    builder.keep();
                }
            }
            block.addRecords(next - first);
            return next > first;
        }
    }
}
