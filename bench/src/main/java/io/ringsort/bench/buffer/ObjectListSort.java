package io.ringsort.bench.buffer;

import io.ringsort.bench.data.FieldType;
import io.ringsort.bench.data.Records;
import io.ringsort.bench.measure.Knobs;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * What a Java programmer writes when it all fits in the heap: an object for each record, a list for each partition, and
 * {@link List#sort}. Numbers are held as primitives, and texts as bytes, which spares them a String's decoding.
 */
final class ObjectListSort implements DrainingSort {
    private record Numbers(long key, long value) {}

    @SuppressWarnings("ArrayRecordComponent") // only ever compared by the comparator below
    private record Texts(byte[] key, byte[] value) {}

    @Override
    public long sort(Records input, Knobs knobs, Reader reader) {
        switch (input.workload().key()) {
            case LONG -> sortNumbers(input, reader);
            case TEXT -> sortTexts(input, reader);
            default -> throw new IllegalArgumentException("no objects for " + input.workload());
        }
        return 0;
    }

    private static void sortNumbers(Records input, Reader reader) {
        byte[] bytes = input.bytes();
        List<List<Numbers>> partitions = sorted(
                input,
                record -> new Numbers(
                        FieldType.longAt(bytes, record.keyOffset()), FieldType.longAt(bytes, record.valueOffset())),
                Comparator.comparingLong(Numbers::key));
        UnsafeBuffer key = new UnsafeBuffer(new byte[Long.BYTES]);
        UnsafeBuffer value = new UnsafeBuffer(new byte[Long.BYTES]);
        for (int partition = 0; partition < partitions.size(); partition++) {
            for (Numbers record : partitions.get(partition)) {
                key.putLong(0, record.key(), ByteOrder.BIG_ENDIAN);
                value.putLong(0, record.value(), ByteOrder.BIG_ENDIAN);
                reader.accept(partition, key, value);
            }
        }
    }

    private static void sortTexts(Records input, Reader reader) {
        byte[] bytes = input.bytes();
        List<List<Texts>> partitions = sorted(
                input,
                record -> new Texts(
                        Arrays.copyOfRange(bytes, record.keyOffset(), record.valueOffset()),
                        Arrays.copyOfRange(bytes, record.valueOffset(), record.valueOffset() + record.valueLength())),
                (a, b) -> FieldType.TEXT.compare(a.key(), 0, a.key().length, b.key(), 0, b.key().length));
        UnsafeBuffer key = new UnsafeBuffer();
        UnsafeBuffer value = new UnsafeBuffer();
        for (int partition = 0; partition < partitions.size(); partition++) {
            for (Texts record : partitions.get(partition)) {
                key.wrap(record.key());
                value.wrap(record.value());
                reader.accept(partition, key, value);
            }
        }
    }

    private static <T> List<List<T>> sorted(Records input, Function<Records.Cursor, T> toObject, Comparator<T> order) {
        List<List<T>> partitions = Stream.<List<T>>generate(ArrayList::new)
                .limit(input.partitions())
                .toList();
        for (Records.Cursor record = input.cursor(); record.next(); ) {
            partitions.get(record.partition()).add(toObject.apply(record));
        }
        partitions.forEach(records -> records.sort(order));
        return partitions;
    }
}
