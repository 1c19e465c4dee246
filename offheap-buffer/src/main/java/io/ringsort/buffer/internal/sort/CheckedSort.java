package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.RingRecord;
import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.task.CallbackLock;
import io.ringsort.buffer.internal.task.ScratchPool;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.OpaqueOrder;
import io.ringsort.codec.internal.WordOrder;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts by an order that can only compare two keys: by radix on a guess at the order, if there is one, and then by a merge sort
 * that calls the comparator. Where the guess is right, that finds everything in order, for one comparison a record.
 *
 * <p>Only the comparator decides the result. An inconsistent one gives some permutation, and loses nothing.
 */
final class CheckedSort {
    /** Half of the most parts that one merge reads; see {@link OfSegment#cut}. */
    private static final int MAX_STEPS = 32;

    /** What the lanes of one merge may hold if each has one of the largest records' keys. */
    private static final int MERGE_BYTES = 1 << 20;

    /** Fewer keys are compared sooner than a radix sort is set up. */
    private static final int MIN_GUESSED_KEYS = 32;

    private static final int MEASURED_KEYS = 32;

    private final OpaqueOrder order;
    private final CallbackLock lock;
    private final ScratchPool<ChunkSort> chunks;
    private final Guesser guesser;
    private final WorkerPool workers;

    CheckedSort(OpaqueOrder order, Memory ring, WorkerPool workers) {
        this.order = order;
        this.workers = workers;
        lock = workers.callbackLock(order.callsUsersCode());
        chunks = new ScratchPool<>(() -> new ChunkSort(ring, order, lock, workers));
        guesser = new Guesser(order, chunks);
    }

    /**
     * Sorts a segment whose entries are in the order of their partitions.
     *
     * @param onPartitions runs a sort on each of them
     */
    void sort(Segment segment, int largestRecord, Consumer<KeySort> onPartitions) {
        OfSegment sort = new OfSegment(segment, largestRecord);
        onPartitions.accept(sort);
        guesser.sorted(segment.entries().count(), sort.misses.get());
    }

    /** Leaves the heap that sorting took to others. */
    void releaseHeap() {
        chunks.clear();
    }

    /** Returns the mean size of a few keys, rounded up. */
    private static int typicalKeyBytes(Entries entries) {
        RingRecord record = new RingRecord(entries.memory());
        int measured = Math.min(MEASURED_KEYS, entries.count());
        long bytes = 0;
        for (int i = 0; i < measured; i++) {
            long address = entries.address(entries.count() / measured * i);
            bytes += record.at(Entries.offsetIn(address)).keyLength();
        }
        return 1 + (int) (bytes / Math.max(1, measured));
    }

    private final class OfSegment implements KeySort {
        private final Segment segment;
        private final Entries entries;
        private final KeyOrder orderThenArrival;
        private final int maxSteps;
        private final int keyBytes;

        /** How many keys are likely to fit in a chunk. */
        private final int chunkKeys;

        private final @Nullable RadixSplit byGuess;
        private final AtomicInteger misses = new AtomicInteger();

        OfSegment(Segment segment, int largestRecord) {
            this.segment = segment;
            entries = segment.entries();
            orderThenArrival = new OpaqueOrder(count -> new ArrivalSlots(order.newSlots(count), count, segment));
            maxSteps = Math.max(2, Math.min(MAX_STEPS, MERGE_BYTES / 2 / Math.max(1, largestRecord)));
            keyBytes = typicalKeyBytes(entries);
            chunkKeys = Math.max(2, Math.min(ChunkSort.MAX_KEYS, ChunkSort.MAX_BYTES / 4 * 3 / keyBytes));
            OpaqueOrder.Guess guess = order.withKnown(guesser.guessFor(segment, chunkKeys));
            byGuess = guess == null
                    ? null
                    : new RadixSplit(
                            WordOrder.UNSIGNED, () -> new GuessedKeys(entries.memory(), guess, keyBytes), workers);
        }

        @Override
        public void sort(int from, int to) {
            if (byGuess != null && to - from >= MIN_GUESSED_KEYS) {
                byGuess.loadAndSort(entries, from, to);
            }
            mergeSort(from, to);
        }

        private void mergeSort(int from, int to) {
            if (to - from < 2 || (to - from <= chunkKeys && trySortAsChunk(from, to))) {
                return;
            }
            int[] bounds = cut(from, to);
            workers.forEach(Phase.SORT, bounds.length - 1, part -> mergeSort(bounds[part], bounds[part + 1]));
            new PartMerge(entries, orderThenArrival, keyBytes, lock, workers).run(bounds);
        }

        private boolean trySortAsChunk(int from, int to) {
            int[] result = {0};
            chunks.use(chunk -> result[0] = chunk.trySort(segment, from, to));
            misses.addAndGet(Math.max(0, result[0]));
            return result[0] != ChunkSort.TOO_LONG;
        }

        /**
         * Returns the bounds of a range's parts. A part is up to half a step short if that keeps together entries that the guess
         * has left tied, since parts that follow one another in order need no merge. A range of few keys is here because they
         * proved too long for one chunk.
         */
        private int[] cut(int from, int to) {
            int size = to - from;
            int step = 1 + (size - 1) / Math.min(maxSteps, size <= chunkKeys ? 8 : 1 + (size - 1) / chunkKeys);
            IntStream starts = IntStream.iterate(
                    from, at -> at < to, at -> to - at <= step ? to : startOfTie(at + step, step / 2));
            return IntStream.concat(starts, IntStream.of(to)).toArray();
        }

        /** Returns the first entry with the word of the one at {@code index}, unless that is over {@code most} before it. */
        private int startOfTie(int index, int most) {
            long word = entries.word(index);
            int start = index;
            if (entries.word(index - most) != word) {
                while (entries.word(start - 1) == word) {
                    start--;
                }
            }
            return start;
        }
    }
}
