package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.guess.Words;
import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.RingRecord;
import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.stats.Phase;
import io.ringsort.buffer.internal.task.CallbackLock;
import io.ringsort.buffer.internal.task.Pool;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.OpaqueOrder;
import io.ringsort.codec.internal.WordOrder;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts one segment after another by an order that can only compare two keys. A range whose keys fit the cache goes to a
 * {@link ChunkSort}; a larger one is cut into parts, which are sorted in the same way and then merged.
 *
 * <p>If there is a guess at the order, a range is radix-sorted by that before it is cut. Where the guess is right, the
 * chunks and the parts are then found to be in order, for one comparison a record. Only the comparator decides the result;
 * an inconsistent one gives some permutation, and loses nothing.
 */
final class MergeSort {
    private static final int MAX_FAN_IN = 64;

    /** What the lanes of one merge may hold if each has one of the largest records' keys. */
    private static final int MERGE_BYTES = 1 << 20;

    /** Each word of the guess reads every key of its range again, so keys that tie for longer are compared instead. */
    private static final int MAX_WORDS = 12;

    private static final int MEASURED_KEYS = 32;

    private final OpaqueOrder order;
    private final CallbackLock lock;
    private final Pool<RadixSort> byWords;
    private final Pool<ChunkSort> chunks;
    private final Guesser guesser;
    private final WorkerPool workers;

    MergeSort(OpaqueOrder order, Memory ring, WorkerPool workers) {
        this.order = order;
        this.workers = workers;
        lock = workers.callbackLock(order.callsUsersCode());
        byWords = new Pool<>(() -> new RadixSort(ring, WordOrder.LONG, workers));
        chunks = new Pool<>(() -> new ChunkSort(ring, order, byWords, lock, workers));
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
    void rest() {
        byWords.clear();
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
        private final int fanIn;
        private final int keyBytes;

        /** How many keys are likely to fit in a chunk. */
        private final int chunkKeys;

        private final OpaqueOrder.@Nullable Guess guess;
        private final AtomicInteger misses = new AtomicInteger();

        OfSegment(Segment segment, int largestRecord) {
            this.segment = segment;
            entries = segment.entries();
            orderThenArrival = new OpaqueOrder(count -> new ArrivalSlots(order.newSlots(count), count, segment));
            fanIn = Math.max(2, Math.min(MAX_FAN_IN, MERGE_BYTES / Math.max(1, largestRecord)));
            keyBytes = typicalKeyBytes(entries);
            chunkKeys = Math.max(2, Math.min(ChunkSort.MAX_KEYS, ChunkSort.MAX_BYTES / 4 * 3 / keyBytes));
            guess = guesser.guessFor(segment, chunkKeys);
        }

        @Override
        public void sort(int from, int to) {
            sort(from, to, 0);
        }

        /** @param words how many words of the guess the entries have been sorted by; they hold the last */
        private void sort(int from, int to, int words) {
            if (to - from < 2 || (to - from <= chunkKeys && sortAsChunk(from, to, words > 0))) {
                return;
            }
            int wordsNow = tryNextWord(from, to, words) ? words + 1 : words;
            int[] bounds = wordsNow == 0 || isOneTie(from, to) ? cutEvenly(from, to) : cutBetweenWords(from, to);
            workers.forEach(Phase.SORT, bounds.length - 1, part -> sort(bounds[part], bounds[part + 1], wordsNow));
            new PartMerge(entries, orderThenArrival, keyBytes, lock, workers).run(bounds);
        }

        private boolean sortAsChunk(int from, int to, boolean hasWords) {
            int[] result = {0};
            chunks.use(chunk -> result[0] = chunk.trySort(segment, from, to, guess, hasWords));
            if (result[0] > 0) {
                misses.addAndGet(result[0]);
            }
            return result[0] != ChunkSort.TOO_LONG;
        }

        /** Sorts by a further word, if the last one has told the keys nothing and there is another. */
        private boolean tryNextWord(int from, int to, int words) {
            boolean undecided = words == 0 || (isOneTie(from, to) && !Words.isLast(entries.word(from)));
            if (guess == null || !undecided || words == MAX_WORDS) {
                return false;
            }
            KeySort radix = new RadixSplit(entries, WordOrder.LONG, byWords, workers);
            new GuessSplit(entries, guess, keyBytes + Long.BYTES, radix, workers).sort(from, to);
            return true;
        }

        private boolean isOneTie(int from, int to) {
            return entries.word(from) == entries.word(to - 1);
        }

        /** Returns the size of the parts of a range. If it has few keys, they have proved too long for one chunk. */
        private int partSize(int size, int maxParts) {
            int parts = Math.min(maxParts, size <= chunkKeys ? 8 : 1 + (size - 1) / chunkKeys);
            return 1 + (size - 1) / parts;
        }

        private int[] cutEvenly(int from, int to) {
            int step = partSize(to - from, fanIn);
            return IntStream.concat(IntStream.iterate(from, at -> at < to, at -> at + step), IntStream.of(to))
                    .toArray();
        }

        /** Keeps entries with the same word together, which may make up to twice as many parts. */
        private int[] cutBetweenWords(int from, int to) {
            int step = partSize(to - from, Math.max(2, fanIn / 2));
            IntStream.Builder bounds = IntStream.builder().add(from);
            int start = from;
            while (to - start > step) {
                long word = entries.word(start + step);
                start = search(start, to, word, word == entries.word(start));
                bounds.add(start);
            }
            return (start < to ? bounds.add(to) : bounds).build().toArray();
        }

        /** Returns where the entries with {@code word} start, or where they {@code end}. */
        private int search(int from, int to, long word, boolean end) {
            int low = from;
            int high = to;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (entries.word(middle) < word || (end && entries.word(middle) == word)) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }
    }
}
