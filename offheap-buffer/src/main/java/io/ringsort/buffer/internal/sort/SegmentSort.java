package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.record.SortKeyLayer;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.RingRecord;
import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.OpaqueOrder;
import io.ringsort.codec.internal.WordOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Puts one segment after another in order, on all of a sort's threads: makes the entries, scatters them by partition, and
 * has a {@link KeySort} order each partition.
 */
public final class SegmentSort {
    /** More partitions than one digit tells apart take several passes, least significant digit first. */
    private static final int DIGIT_BITS = 12;

    /** Handing a comparison to another thread takes about as long as sorting this many entries. */
    private static final int SMALL_PARTITION_ENTRIES = 256;

    private final KeyOrder order;
    private final int partitionBits;
    private final Trailer trailer;
    private final WorkerPool workers;

    private final RadixSplit byWords;

    /** Null if the keys will always have words. */
    private final @Nullable CheckedSort byComparing;

    public SegmentSort(KeyOrder order, int partitions, Trailer trailer, Memory ring, WorkerPool workers) {
        this.order = order;
        this.workers = workers;
        partitionBits = Integer.SIZE - Integer.numberOfLeadingZeros(partitions - 1);
        this.trailer = trailer;
        WordOrder words = wordsOf(SortKeyLayer.stored(order));
        byWords = new RadixSplit(words, () -> new StoredKeys(ring, words), workers);
        byComparing = SortKeyLayer.storedForGood(order) instanceof OpaqueOrder opaque
                ? new CheckedSort(opaque, ring, workers)
                : null;
    }

    private static WordOrder wordsOf(KeyOrder stored) {
        return stored instanceof WordOrder words ? words : WordOrder.NOTHING;
    }

    /** Several threads may call it at once, each with a segment of its own. */
    public SortedSegment sort(Segment segment) {
        Entries entries = segment.entries();
        KeyOrder stored = SortKeyLayer.stored(order);
        int largestRecord = orderByPartition(segment, wordsOf(stored));
        if (stored instanceof WordOrder) {
            sortPartitions(entries, (from, to) -> byWords.sort(entries, from, to));
        } else {
            Objects.requireNonNull(byComparing).sort(segment, largestRecord, sort -> sortPartitions(entries, sort));
        }
        return new SortedSegment(segment, largestRecord, workers);
    }

    /** Leaves the heap that sorting took to the merge. */
    public void releaseHeap() {
        byWords.releaseHeap();
        if (byComparing != null) {
            byComparing.releaseHeap();
        }
    }

    /** Starts in the entries or in the scratch, whichever makes the last pass end in the entries. Returns the size of the largest record. */
    private int orderByPartition(Segment segment, WordOrder words) {
        int count = segment.entries().count();
        int passes = (partitionBits + DIGIT_BITS - 1) / DIGIT_BITS;
        int first = passes % 2 * count;
        AtomicInteger largest = new AtomicInteger();
        workers.forEach(
                Phase.SORT,
                segment.sections().size(),
                section -> largest.accumulateAndGet(makeEntries(segment, section, first, words), Math::max));
        for (int shift = 0, source = first; shift < partitionBits; shift += DIGIT_BITS, source = count - source) {
            int digits = 1 << Math.min(DIGIT_BITS, partitionBits - shift);
            new Scatter(true, 0, Entries.OFFSET_BITS + shift, digits)
                    .run(segment.entries(), Slices.of(source, count, workers), count - source, workers);
        }
        return largest.get();
    }

    /** Writes an entry for each record of a section, and returns the size of the largest. */
    private int makeEntries(Segment segment, int section, int firstEntry, WordOrder words) {
        Entries entries = segment.entries();
        Memory memory = entries.memory();
        RingRecord record = new RingRecord(memory);
        long offset = segment.sections().get(section).offset();
        int largest = 0;

        int to = firstEntry + segment.endOf(section);
        for (int i = firstEntry + segment.sections().get(section).first(); i < to; i++) {
            long end = record.at(offset).end();
            long after = memory.getBigEndianLong(end);

            entries.set(i, record.word(words), Entries.addressOf(trailer.partition(after), offset));
            largest = Math.max(largest, (int) (end - offset));
            offset = end + trailer.bytes();
        }
        return largest;
    }

    /** Each large partition, or row of small ones, is a piece of work. */
    private void sortPartitions(Entries entries, KeySort sort) {
        int count = entries.count();
        List<Integer> bounds = new ArrayList<>(List.of(0));
        for (int from = 0; from < count; bounds.add(from)) {
            boolean cut = count - from > RadixSort.MAX_ENTRIES;
            from = cut ? entries.endOfPartition(from + RadixSort.MAX_ENTRIES - 1, count) : count;
        }
        workers.forEach(
                Phase.SORT,
                bounds.size() - 1,
                piece -> sortPiece(entries, bounds.get(piece), bounds.get(piece + 1), sort));
    }

    /** Small partitions take the lock once between them. */
    private void sortPiece(Entries entries, int start, int end, KeySort sort) {
        boolean areSmall =
                entries.partition(end - 1) - entries.partition(start) > (end - start) / SMALL_PARTITION_ENTRIES;
        workers.callbackLock(areSmall && SortKeyLayer.stored(order).callsUsersCode())
                .run(() -> {
                    for (int from = start, to; from < end; from = to) {
                        to = entries.endOfPartition(from, end);
                        if (to - from > 1) {
                            sort.sort(from, to);
                        }
                    }
                });
    }
}
