package io.ringsort.bench.buffer;

import io.ringsort.bench.data.Records;
import io.ringsort.bench.measure.Knobs;
import io.ringsort.buffer.MapOutput;
import io.ringsort.buffer.MapOutputBuffer;
import io.ringsort.buffer.RecordCursor;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import java.nio.file.Path;
import org.agrona.concurrent.UnsafeBuffer;

/** Ringsort as a user of its raw API drives it: one thread collects, then reads the partitions in turn. */
final class RawApiSort implements DrainingSort {
    private final Path tempDir;

    RawApiSort(Path tempDir) {
        this.tempDir = tempDir;
    }

    @Override
    public long sort(Records input, Knobs knobs, Reader reader) {
        try (MapOutputBuffer buffer = MapOutputBuffer.builder(orderOf(input))
                .partitions(input.partitions())
                .settings(knobs.sortSettings(tempDir))
                .open()) {
            collect(input, buffer);
            MapOutput sorted = buffer.flush();
            for (int partition = 0; partition < input.partitions(); partition++) {
                drain(partition, sorted.partition(partition), reader);
            }
            return buffer.statistics().spills();
        }
    }

    private static void collect(Records input, MapOutputBuffer buffer) {
        UnsafeBuffer bytes = new UnsafeBuffer(input.bytes());
        for (Records.Cursor record = input.cursor(); record.next(); ) {
            buffer.collect(
                    bytes,
                    record.keyOffset(),
                    record.keyLength(),
                    bytes,
                    record.valueOffset(),
                    record.valueLength(),
                    record.partition());
        }
    }

    private static void drain(int partition, RecordCursor records, Reader reader) {
        while (records.next()) {
            reader.accept(partition, records.key(), records.value());
        }
    }

    static RawComparator orderOf(Records input) {
        return switch (input.workload().key()) {
            case TEXT -> RawComparators.TEXT;
            case LONG -> RawComparators.LONG;
            default -> throw new IllegalArgumentException("no built-in order for " + input.workload());
        };
    }
}
