package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.OpaqueOrder;
import io.ringsort.codec.internal.WordOrder;
import java.util.Arrays;

/** Builds a segment's entries and orders them: by partition here, then each partition by a {@link KeySort}. */
final class SegmentSort {
    /** More partitions than one digit tells apart take several passes, least significant digit first. */
    private static final int DIGIT_BITS = 12;

    private final Engine engine;
    private final Crew crew;
    private final Segment segment;
    private final Entries entries;
    private final WordOrder wordOrder;
    private final Pool<RadixSort> sorts;
    private final int trailerBytes;

    /** Entries for each value of a digit of the partition, then where the next one goes. */
    private final int[] buckets;

    /** Where the scan has got to. */
    private long scanOffset;

    private long scanLimit;
    private int largestRecord;

    private SegmentSort(Engine engine, Crew crew, Pool<RadixSort> sorts, Segment segment) {
        this.sorts = sorts;
        this.engine = engine;
        this.crew = crew;
        this.segment = segment;
        entries = segment.entries();
        wordOrder = wordOrder(engine);
        trailerBytes = RingRecord.trailerBytes(engine.partitions());
        buckets = new int[Math.min(Integer.highestOneBit(2 * engine.partitions() - 1), 1 << DIGIT_BITS)];
    }

    private static WordOrder wordOrder(Engine engine) {
        return engine.order() instanceof WordOrder words ? words : MergeSort.GUESS;
    }

    /** Returns the heap that sorting needs, for one segment after another of the same ring. */
    static Pool<RadixSort> newWorkspace(Engine engine, Crew crew, Memory ring) {
        return new Pool<>(() -> new RadixSort(ring, wordOrder(engine), crew));
    }

    static SortedSegment sort(Engine engine, Crew crew, Pool<RadixSort> workspace, Segment segment) {
        SegmentSort sort = new SegmentSort(engine, crew, workspace, segment);
        engine.meter().during(Phase.SORT, () -> {
            sort.orderByPartition();
            sort.orderByKey();
        });
        return new SortedSegment(segment, sort.largestRecord, crew);
    }

    /** Starts in the entries or in the scratch, whichever makes the last pass end in the entries. */
    private void orderByPartition() {
        int count = entries.count();
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(engine.partitions() - 1);
        int passes = (bits + DIGIT_BITS - 1) / DIGIT_BITS;
        int source = passes % 2 * count;
        scanOffset = segment.firstOffset();
        scanLimit = scanOffset + segment.firstLength();
        for (int from = source, to; from < source + count; from = to) {
            to = crew.stride(from, source + count);
            scan(from, to);
        }
        for (int shift = 0; shift < bits; shift += DIGIT_BITS, source = count - source) {
            if (shift > 0) {
                recount(source, shift);
            }
            RadixSort.countsToStarts(buckets, buckets.length, count - source);
            for (int from = source, to; from < source + count; from = to) {
                to = crew.stride(from, source + count);
                scatter(from, to, shift);
            }
        }
    }

    /** Writes an entry for each of the next records, and counts the lowest digit of their partitions. */
    private void scan(int from, int to) {
        Memory memory = entries.memory();
        RingRecord record = new RingRecord(memory);
        long offset = scanOffset;
        int largest = largestRecord;
        for (int i = from; i < to; i++) {
            if (offset == scanLimit) {
                offset = 0;
                scanLimit = -1;
            }
            long end = record.at(offset).end();
            int partition = RingRecord.partition(memory.getBigEndianLong(end), trailerBytes);
            buckets[partition & (buckets.length - 1)]++;
            entries.set(i, record.word(wordOrder), Entries.addressOf(partition, offset));
            largest = Math.max(largest, (int) (end - offset));
            offset = end + trailerBytes;
        }
        scanOffset = offset;
        largestRecord = largest;
    }

    private void recount(int source, int shift) {
        Arrays.fill(buckets, 0);
        for (int i = source; i < source + entries.count(); i++) {
            buckets[(entries.partition(i) >>> shift) & (buckets.length - 1)]++;
        }
    }

    private void scatter(int from, int to, int shift) {
        for (int i = from; i < to; i++) {
            long address = entries.address(i);
            int bucket = (Entries.partitionIn(address) >>> shift) & (buckets.length - 1);
            entries.set(buckets[bucket]++, entries.word(i), address);
        }
    }

    private void orderByKey() {
        Crew.Tasks tasks = crew.newTasks();
        sortPartitions(new RadixSplit(entries, wordOrder, sorts, crew, tasks), tasks, true);
        if (engine.order() instanceof OpaqueOrder opaque) {
            boolean parallel = !opaque.oneThread();
            sortPartitions(
                    new MergeSort(segment, largestRecord, opaque, crew, parallel ? tasks : null), tasks, parallel);
        }
    }

    /** Forks a task for each large partition or stretch of small ones, and does the last itself. */
    private void sortPartitions(KeySort sort, Crew.Tasks tasks, boolean parallel) {
        int count = entries.count();
        int from = 0;
        while (parallel && count - from > RadixSort.MAX_ENTRIES) {
            int start = from;
            int end = entries.endOfPartition(start + RadixSort.MAX_ENTRIES - 1, count);
            if (end == count) {
                break;
            }
            tasks.fork(Phase.SORT, () -> sortEach(sort, start, end));
            from = end;
        }
        sortEach(sort, from, count);
        tasks.join();
    }

    private void sortEach(KeySort sort, int from, int to) {
        for (int start = from, end; start < to; start = end) {
            end = entries.endOfPartition(start, to);
            if (end - start > 1) {
                sort.sort(start, end);
            }
        }
    }
}
