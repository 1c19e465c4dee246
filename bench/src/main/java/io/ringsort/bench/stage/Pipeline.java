package io.ringsort.bench.stage;

import io.ringsort.bench.data.OutputCheck;
import io.ringsort.bench.data.Records;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.SortStatistics;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.collect.Collector;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeyOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Takes one input through the engine a step at a time, on one thread, so that no two stages overlap. */
final class Pipeline implements AutoCloseable {
    private final Records input;
    private final Records.Cursor record;
    private final int runCount;
    private final Engine engine;
    private final List<Run> runs = new ArrayList<>();

    private @Nullable SortBuffer buffer;
    private @Nullable MergedRuns sorted;

    /** The settings must give a buffer room for all records. */
    Pipeline(Records input, int runCount, RawComparator order, SortSettings settings) {
        this.input = input;
        this.runCount = runCount;
        record = input.cursor();
        engine = Engine.builder(KeyOrder.of(order), Settings.resolve(settings, new Properties()))
                .partitions(input.partitions())
                .open();
    }

    /** Collects the next run's share of the records into a new buffer. */
    void collect() {
        closeBuffer();
        buffer = engine.openBuffer(1);
        Collector collector = buffer.collector();
        for (int left = input.count() / runCount + 1; left > 0 && record.next(); left--) {
            ByteSink out = collector.begin();
            out.write(input.bytes(), record.keyOffset(), record.keyLength());
            collector.endKey();
            out.write(input.bytes(), record.valueOffset(), record.valueLength());
            collector.commit(record.partition());
        }
    }

    void sort() {
        sorted = Objects.requireNonNull(buffer).finish();
    }

    void spill() {
        runs.addAll(Objects.requireNonNull(buffer).finishToDisk());
    }

    void spillAll() {
        for (int run = 0; run < runCount; run++) {
            collect();
            spill();
        }
    }

    /** Takes the output as the engine's blocks, which costs nothing for each record. */
    void read() {
        try (BlockSource blocks = openOutput()) {
            blocks.drainTo(block -> {});
        }
    }

    SortStatistics statistics() {
        return engine.statistics();
    }

    /** Takes the steps that are left, and checks what comes out. */
    void verify() {
        OutputCheck check = new OutputCheck(input);
        try (RecordScanner out = new RecordScanner(openOutput())) {
            for (int partition = 0; partition < input.partitions(); partition++) {
                for (out.enter(partition); out.next(); ) {
                    check.accept(partition, out.array(), out.keyOffset(), out.keyLength(), out.valueLength());
                }
            }
        }
        check.finish();
    }

    private BlockSource openOutput() {
        if (sorted == null) {
            sorted = runs.isEmpty() ? Objects.requireNonNull(buffer).finish() : engine.merge(runs, 1);
        }
        return sorted.open(0, input.partitions(), false);
    }

    private void closeBuffer() {
        if (buffer != null) {
            buffer.close();
        }
    }

    @Override
    public void close() {
        if (sorted != null) {
            sorted.close();
        }
        closeBuffer();
        engine.close();
    }
}
