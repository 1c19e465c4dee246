package io.ringsort.buffer.internal.stats;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.buffer.testing.Stages;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.WordOrder;
import java.util.function.IntUnaryOperator;

/** Sorts of 200,000 different keys in 8 partitions, for their statistics. */
final class Runs {
    static final int RECORDS = 200_000;
    static final IntUnaryOperator EVENLY = record -> record % 8;

    private Runs() {}

    static Engine.Builder engine(Tuning tuning) {
        SortSettings settings = SortSettings.defaults()
                .sortMb(tuning.sortMb())
                .spillPercent(tuning.spillPercent())
                .sortFactor(tuning.sortFactor());
        return Engine.builder(WordOrder.UNSIGNED, Stages.settings(settings)).partitions(8);
    }

    static Snapshot run(Engine.Builder engine, IntUnaryOperator partitionOf, IntUnaryOperator valueBytesOf) {
        try (SortBuffer buffer = engine.openBuffer()) {
            Collector collector = buffer.collector();
            for (int i = 0; i < RECORDS; i++) {
                ByteSink out = collector.begin();
                out.writeInt(Integer.reverse(i));
                collector.endKey();
                out.write(new byte[valueBytesOf.applyAsInt(i)]);
                collector.commit(partitionOf.applyAsInt(i));
            }
            buffer.finishInto(block -> {});
            return (Snapshot) buffer.statistics();
        }
    }
}
