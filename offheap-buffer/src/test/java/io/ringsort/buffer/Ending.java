package io.ringsort.buffer;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.SortedRun;
import io.ringsort.buffer.internal.record.BlockSink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The three ways in which the doors drive an engine, from opening to closing. */
enum Ending {
    /** As a sorter does. */
    PULLED,
    /** As the plugin does. */
    PUSHED,
    /** As a job does: two buffers, whose runs outlive them. */
    THROUGH_DISK;

    void sort(Engine.Builder builder, List<Rec> records, BlockSink sink) {
        sort(builder, records, sink, close -> {});
    }

    /** @param opened is given the {@code close} of each buffer and merge, before that is used */
    void sort(Engine.Builder builder, List<Rec> records, BlockSink sink, Consumer<Runnable> opened) {
        if (this == THROUGH_DISK) {
            try (Engine engine = builder.open()) {
                sortThroughDisk(engine, records, sink, opened);
            }
            return;
        }
        try (SortBuffer buffer = builder.openBuffer()) {
            opened.accept(buffer::close);
            Engines.collect(buffer.collector(), records);
            if (this == PUSHED) {
                buffer.finishInto(sink);
            } else {
                drain(buffer.finish(), sink);
            }
        }
    }

    private static void sortThroughDisk(Engine engine, List<Rec> records, BlockSink sink, Consumer<Runnable> opened) {
        int threads = engine.settings().threads();
        int half = records.size() / 2;
        List<SortedRun> runs = new ArrayList<>();
        for (List<Rec> part : List.of(records.subList(0, half), records.subList(half, records.size()))) {
            try (SortBuffer buffer = engine.openBuffer(threads)) {
                opened.accept(buffer::close);
                Engines.collect(buffer.collector(), part);
                runs.addAll(buffer.finishAsRuns(true));
            }
        }
        try (MergedRuns merged = engine.merge(runs, threads)) {
            opened.accept(merged::close);
            drain(merged, sink);
        }
    }

    /** Leaves its sources open after a failure, as a careless reader would. */
    private static void drain(MergedRuns merged, BlockSink sink) {
        merged.open(0, 1, true).drainTo(sink);
        merged.open(1, Integer.MAX_VALUE, true).drainTo(sink);
    }
}
