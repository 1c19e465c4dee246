package io.ringsort.bench.buffer;

import io.ringsort.bench.data.Records;
import io.ringsort.bench.measure.Knobs;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeyOrder;
import java.nio.file.Path;
import java.util.Properties;
import org.agrona.concurrent.UnsafeBuffer;

/** The engine itself, with its ring in native memory or on the heap, and nothing else different. */
final class EngineSort implements DrainingSort {
    private final Path tempDir;
    private final boolean onHeap;

    EngineSort(Path tempDir, boolean onHeap) {
        this.tempDir = tempDir;
        this.onHeap = onHeap;
    }

    @Override
    public long sort(Records input, Knobs knobs, Reader reader) {
        Settings settings = Settings.resolve(knobs.sortSettings(tempDir), new Properties());
        Engine.Builder engine =
                Engine.builder(KeyOrder.of(RawApiSort.orderOf(input)), settings).partitions(input.partitions());
        if (onHeap) {
            engine.memory(HeapMemory::new);
        }
        try (SortBuffer buffer = engine.openBuffer()) {
            collect(input, buffer.collector());
            drain(new RecordScanner(buffer.finish().open(0, input.partitions(), false)), reader);
            return buffer.statistics().spills();
        }
    }

    private static void collect(Records input, Collector collector) {
        for (Records.Cursor record = input.cursor(); record.next(); ) {
            ByteSink out = collector.begin();
            out.write(input.bytes(), record.keyOffset(), record.keyLength());
            collector.endKey();
            out.write(input.bytes(), record.valueOffset(), record.valueLength());
            collector.commit(record.partition());
        }
    }

    private static void drain(RecordScanner records, Reader reader) {
        UnsafeBuffer key = new UnsafeBuffer();
        UnsafeBuffer value = new UnsafeBuffer();
        for (int partition; (partition = records.nextPartition()) != RecordScanner.END; ) {
            records.enter(partition);
            while (records.next()) {
                key.wrap(records.array(), records.keyOffset(), records.keyLength());
                value.wrap(records.array(), records.valueOffset(), records.valueLength());
                reader.accept(partition, key, value);
            }
        }
    }
}
