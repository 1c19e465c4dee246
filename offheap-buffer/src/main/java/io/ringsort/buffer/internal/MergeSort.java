package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeyOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Sorts entries by an order that can only compare two keys. A range whose keys fit the cache goes to a {@link
 * ChunkSort}; a larger one is cut into parts, which are sorted in the same way and then merged. Each key is copied out
 * of the ring once for each level. An inconsistent order gives some permutation, and loses nothing.
 */
final class MergeSort implements KeySort {
    private static final int MAX_FAN_IN = 64;
    private static final int LANE_BYTES = 8 << 10;

    /** What the lanes of one merge may hold if each has one of the largest records' keys. */
    private static final int MERGE_BYTES = 1 << 20;

    private final Entries entries;
    private final KeyOrder order;
    private final Crew crew;
    private final Crew.@Nullable Tasks tasks;
    private final Pool<ChunkSort> chunks;
    private final int fanIn;

    /** @param tasks where to fork, or null to stay on the calling thread */
    MergeSort(Entries entries, int largestRecord, KeyOrder order, Crew crew, Crew.@Nullable Tasks tasks) {
        this.order = order;
        this.crew = crew;
        this.tasks = tasks;
        this.entries = entries;
        chunks = new Pool<>(() -> new ChunkSort(entries, order, crew));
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
        int size = to - from;
        int parts =
                Math.min(fanIn, size <= ChunkSort.MAX_KEYS ? Math.min(size, 8) : 1 + (size - 1) / ChunkSort.MAX_KEYS);
        int[] bounds = new int[parts + 1];
        for (int i = 0; i <= parts; i++) {
            bounds[i] = from + (int) ((long) size * i / parts);
        }
        AtomicInteger unsorted = new AtomicInteger(parts);
        Runnable whenPartSorted = () -> {
            if (unsorted.decrementAndGet() == 0) {
                merge(bounds);
                whenSorted.run();
            }
        };
        for (int i = 0; i < parts; i++) {
            int part = i;
            Runnable sortPart = () -> sort(bounds[part], bounds[part + 1], whenPartSorted);
            if (tasks == null) {
                sortPart.run();
            } else {
                tasks.fork(Phase.SORT, sortPart);
            }
        }
    }

    private void merge(int[] bounds) {
        List<BlockSource> parts = new ArrayList<>();
        for (int i = 1; i < bounds.length; i++) {
            parts.add(new KeysWithAddresses(bounds[i - 1], bounds[i]));
        }
        int scratch = entries.count() + bounds[0];
        int merged = 0;
        Merger merger = new Merger(parts, order);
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
        private final Prefetcher prefetcher = new Prefetcher(entries, 2 * Long.BYTES);
        private final int end;
        private int next;

        KeysWithAddresses(int from, int to) {
            next = from;
            end = to;
        }

        @Override
        public boolean fill(Block block) {
            block.reset(0);
            block.bytes().reserve(LANE_BYTES);
            RecordWriter writer = new RecordWriter(block.bytes());
            int first = next;
            for (; next < end && block.length() < LANE_BYTES; next++) {
                if ((next - first) % Prefetcher.BATCH == 0) {
                    prefetcher.fetch(next, Math.min(next + Prefetcher.BATCH, end));
                }
                ByteSink out = writer.begin();
                record.at(entries.offset(next)).copyKeyTo(out);
                writer.endKey();
                out.writeLong(entries.address(next));
                writer.end();
                writer.keep();
            }
            block.addRecords(next - first);
            return next > first;
        }
    }
}
