package io.ringsort.bench.buffer;

import io.ringsort.bench.data.Records;
import io.ringsort.bench.measure.Knobs;
import io.ringsort.codec.internal.WordOrder;
import java.util.Arrays;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The engine's algorithm on heap arrays, on one thread and with no spills: records are appended to a byte array, and
 * entries of a key word and an offset are scattered by partition, then sorted by {@link HeapEntrySorter}.
 */
final class HeapRadixSort implements DrainingSort {
    @Override
    public long sort(Records input, Knobs knobs, Reader reader) {
        WordOrder order = (WordOrder) RawApiSort.orderOf(input);
        HeapRecords records = new HeapRecords(order, input.count(), input.payloadBytes());
        long[] collected = new long[2 * input.count()];
        int[] starts = new int[input.partitions() + 1];
        collect(input, records, collected, starts);

        Arrays.parallelPrefix(starts, Integer::sum);
        long[] entries = scatter(collected, starts.clone());
        HeapEntrySorter sorter = new HeapEntrySorter(records, entries, collected);
        for (int partition = 0; partition < input.partitions(); partition++) {
            sorter.sort(starts[partition], starts[partition + 1]);
            drain(records, entries, starts[partition], starts[partition + 1], reader);
        }
        return 0;
    }

    /** An entry is two longs: the key word, then the partition above the record's offset. */
    private static void collect(Records input, HeapRecords records, long[] entries, int[] counts) {
        int entry = 0;
        for (Records.Cursor record = input.cursor(); record.next(); entry += 2) {
            int offset = records.append(input.bytes(), record.keyOffset(), record.keyLength(), record.valueLength());
            entries[entry] = records.word(offset, 0);
            entries[entry + 1] = (long) record.partition() << 32 | offset;
            counts[record.partition() + 1]++;
        }
    }

    private static long[] scatter(long[] collected, int[] next) {
        long[] entries = new long[collected.length];
        for (int from = 0; from < collected.length; from += 2) {
            int to = 2 * next[(int) (collected[from + 1] >>> 32)]++;
            entries[to] = collected[from];
            entries[to + 1] = collected[from + 1];
        }
        return entries;
    }

    private static void drain(HeapRecords records, long[] entries, int from, int to, Reader reader) {
        UnsafeBuffer key = new UnsafeBuffer();
        UnsafeBuffer value = new UnsafeBuffer();
        for (int entry = from; entry < to; entry++) {
            long place = entries[2 * entry + 1];
            records.view((int) place, key, value);
            reader.accept((int) (place >>> 32), key, value);
        }
    }
}
