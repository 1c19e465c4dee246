package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import io.ringsort.codec.internal.OpaqueOrder;
import io.ringsort.codec.internal.WordOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Sorts entries by an order that can only compare two keys. A range whose keys fit the cache goes to a {@link
 * ChunkSort}; a larger one is cut into parts, which are sorted in the same way and then merged. An inconsistent order
 * gives some permutation, and loses nothing.
 *
 * <p>The entries come sorted by {@link #GUESS}. Most comparators start with the key's first field, so that leaves little
 * to do; if this one does not, it has cost a tenth. Only the comparator decides the result.
 */
final class MergeSort implements KeySort {
    /** The first eight bytes of a key, as a signed number. */
    static final WordOrder GUESS = WordOrder.LONG;

    static final int TYPICAL_KEY_BYTES = 24;

    private static final int MAX_FAN_IN = 64;
    private static final int LANE_BYTES = 8 << 10;

    /** What the lanes of one merge may hold if each has one of the largest records' keys. */
    private static final int MERGE_BYTES = 1 << 20;

    /** How far a cut may move to fall between unlike keys. */
    private static final int MAX_CUT_SHIFT = ChunkSort.MAX_KEYS / 16;

    private final Entries entries;
    private final KeyOrder orderThenArrival;
    private final Crew crew;
    private final Crew.@Nullable Tasks tasks;
    private final Pool<ChunkSort> chunks;
    private final int fanIn;

    /** Forks into {@code tasks}, or stays on the calling thread if that is null. */
    MergeSort(Segment segment, int largestRecord, KeyOrder order, Crew crew, Crew.@Nullable Tasks tasks) {
        this.crew = crew;
        this.tasks = tasks;
        entries = segment.entries();
        orderThenArrival = new OpaqueOrder(count -> new ArrivalSlots(order.newSlots(count), count, segment), false);
        chunks = new Pool<>(() -> new ChunkSort(segment, order, crew));
        fanIn = Math.max(2, Math.min(MAX_FAN_IN, MERGE_BYTES / largestRecord));
    }

    @Override
    public void sort(int from, int to) {
        sort(from, to, () -> {});
    }

    /** No task waits for another: whichever finishes the last part goes on to merge them. */
    private void sort(int from, int to, Runnable whenSorted) {
        boolean[] sorted = {to - from < 2};
        if (!sorted[0] && to - from <= ChunkSort.MAX_KEYS) {
            chunks.use(chunk -> sorted[0] = chunk.trySort(from, to));
        }
        if (sorted[0]) {
            whenSorted.run();
            return;
        }
        int[] bounds = cut(from, to);
        AtomicInteger unsorted = new AtomicInteger(bounds.length - 1);
        Runnable whenPartSorted = () -> {
            if (unsorted.decrementAndGet() == 0) {
                merge(bounds);
                whenSorted.run();
            }
        };
        for (int i = 1; i < bounds.length; i++) {
            int part = i;
            Runnable sortPart = () -> sort(bounds[part - 1], bounds[part], whenPartSorted);
            if (tasks == null) {
                sortPart.run();
            } else {
                tasks.fork(Phase.SORT, sortPart);
            }
        }
    }

    /** Cuts where neighbours' first bytes differ soonest, so that the parts are likely to need no merging. */
    private int[] cut(int from, int to) {
        int size = to - from;
        int wanted = size <= ChunkSort.MAX_KEYS ? Math.min(size, 8) : 1 + size / (ChunkSort.MAX_KEYS - MAX_CUT_SHIFT);
        int parts = Math.min(fanIn, wanted);
        int[] bounds = new int[parts + 1];
        bounds[0] = from;
        bounds[parts] = to;
        for (int i = 1; i < parts; i++) {
            int even = from + (int) ((long) size * i / parts);
            int best = even;
            for (int at = even + 1; at < even + Math.min(MAX_CUT_SHIFT, size / parts / 2); at++) {
                best = sharedBits(at) < sharedBits(best) ? at : best;
            }
            bounds[i] = best;
        }
        return bounds;
    }

    private int sharedBits(int index) {
        return Long.numberOfLeadingZeros(entries.word(index - 1) ^ entries.word(index));
    }

    private boolean areInOrder(int[] bounds) {
        KeySlots slots = orderThenArrival.newSlots(2);
        for (int i = 1; i < bounds.length - 1; i++) {
            RecordReader before = readerAt(bounds[i] - 1);
            RecordReader after = readerAt(bounds[i]);
            slots.load(0, before.array(), before.keyOffset(), before.keyLength());
            slots.load(1, after.array(), after.keyOffset(), after.keyLength());
            if (slots.compare(0, 1) > 0) {
                return false;
            }
        }
        return true;
    }

    private RecordReader readerAt(int index) {
        RecordReader reader = new RecordReader(new KeysWithAddresses(index, index + 1));
        reader.enter(0);
        reader.next();
        return reader;
    }

    private void merge(int[] bounds) {
        if (areInOrder(bounds)) {
            return;
        }
        List<BlockSource> parts = new ArrayList<>();
        for (int i = 1; i < bounds.length; i++) {
            parts.add(new KeysWithAddresses(bounds[i - 1], bounds[i]));
        }
        int scratch = entries.count() + bounds[0];
        int merged = 0;
        Merger merger = new Merger(parts, orderThenArrival);
        RecordView record = new RecordView();
        for (Block block = new Block(); merger.fill(block); ) {
            crew.check();
            for (int at = 0; at < block.length(); at = record.end()) {
                record.wrap(block.array(), at);
                entries.set(scratch + merged++, 0, Bytes.getLong(record.array(), record.valueOffset()));
            }
        }
        entries.copy(scratch, bounds[0], merged);
    }

    /** A sorted part as records whose values are their entries' addresses. */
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
            block.bytes().reserve((int) Math.min(LANE_BYTES, (long) TYPICAL_KEY_BYTES * (end - next)));
            RecordWriter writer = new RecordWriter(block.bytes());
            int first = next;
            while (next < end && block.length() < LANE_BYTES) {
                int fetched = prefetcher.fetchEntries(entries, next, end, TYPICAL_KEY_BYTES);
                for (int i = 0; i < fetched && block.length() < LANE_BYTES; i++, next++) {
                    ByteSink out = writer.begin();
                    record.at(Entries.offsetIn(prefetcher.batch[i])).copyKeyTo(out);
                    writer.endKey();
                    out.writeLong(prefetcher.batch[i]);
                    writer.end();
                    writer.keep();
                }
            }
            block.addRecords(next - first);
            return next > first;
        }
    }
}
