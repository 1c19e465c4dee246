package io.ringsort.buffer;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.record.RecordSink;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.buffer.internal.spi.Combiner;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeyOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

/** Drives the engine through the interface that jobs and the plugin use. */
final class Engines {
    /** A general combiner that changes nothing, so that the oracle need not know when it runs. */
    static final Combiner COPY = (in, out) -> {
        while (in.next()) {
            copy(in, out);
        }
    };

    private Engines() {}

    static Engine.Builder builder(RawComparator order, SortSettings settings) {
        return Engine.builder(KeyOrder.of(order), Settings.resolve(settings, new Properties()));
    }

    static Engine.Builder unsigned(SortSettings settings) {
        return builder(RawComparators.UNSIGNED, settings);
    }

    static void collect(Collector collector, List<Rec> records) {
        for (Rec rec : records) {
            ByteSink out = collector.begin();
            out.write(rec.key());
            collector.endKey();
            out.write(rec.value());
            collector.commit(rec.partition());
        }
    }

    static void copy(RecordView record, RecordSink out) {
        ByteSink bytes = out.begin();
        bytes.write(record.array(), record.keyOffset(), record.keyLength());
        out.endKey();
        bytes.write(record.array(), record.valueOffset(), record.valueLength());
        out.commit();
    }

    static BlockSink into(List<Rec> records) {
        RecordView view = new RecordView();
        return (Block block) -> {
            for (int at = 0; at < block.length(); at = view.end()) {
                view.wrap(block.array(), at);
                records.add(new Rec(
                        block.partition(),
                        Arrays.copyOfRange(view.array(), view.keyOffset(), view.valueOffset()),
                        Arrays.copyOfRange(view.array(), view.valueOffset(), view.end())));
            }
        };
    }
}
