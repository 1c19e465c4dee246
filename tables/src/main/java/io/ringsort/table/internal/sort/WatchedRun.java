package io.ringsort.table.internal.sort;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.codec.internal.WordOrder;
import io.ringsort.table.internal.files.Destination;
import io.ringsort.table.internal.files.Output;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The steps of one sort, merge or check, as a {@link Watcher} is shown them. */
public final class WatchedRun {
    private final Reading reading;
    private final Settings settings;
    private final Watcher watcher;
    private final Listener listener;

    public WatchedRun(String name, Reading reading, Settings settings, Watcher watcher) {
        this.reading = reading;
        this.settings = settings;
        this.watcher = watcher;
        listener = watcher.start(name, settings);
    }

    public Engine.Builder engine(WordOrder order, @Nullable Supplier<Fold> folds) {
        Engine.Builder engine = Engine.builder(order, settings).listener(listener);
        return folds == null ? engine : engine.fold(folds);
    }

    /** Runs {@code collecting}, which fills {@code buffer}, and returns the sorted records. */
    public MergedRuns sort(SortBuffer buffer, Runnable collecting) {
        watcher.statisticsFrom(buffer::statistics);
        watcher.show(() -> reading.stage("read"));
        collecting.run();
        watcher.show(() -> new Stage("merge", buffer.statistics().spilledBytes(), Stage.UNKNOWN));
        return buffer.finish();
    }

    public Output open(Destination destination) {
        return destination.open(settings.tempDirs().get(0));
    }

    /** A bar would be drawn among the lines, if they are on their way to the screen. */
    public void showWriting(Destination destination, Supplier<Stage> stage) {
        if (destination.isFile()) {
            watcher.show(stage);
        } else {
            watcher.hide();
        }
    }

    /** Only this thread can be interrupted out of a write that blocks, so it alone writes to anything but a file. */
    public void drain(MergedRuns records, UnaryOperator<BlockSource> format, Destination destination, BlockSink sink) {
        if (destination.isFile()) {
            records.pushOnce(format, sink);
        } else {
            open(records, format).drainTo(sink);
        }
    }

    /** Returns the records to this thread, with the time that it takes over each block recorded as reducing. */
    public BlockSource open(MergedRuns records, UnaryOperator<BlockSource> format) {
        BlockSource source = records.openOnce(format);
        return new BlockSource() {
            private long since = System.nanoTime();

            @Override
            public boolean fill(Block block) {
                listener.span(Phase.REDUCE, since, System.nanoTime());
                boolean filled = source.fill(block);
                since = System.nanoTime();
                return filled;
            }

            @Override
            public void close() {
                source.close();
            }
        };
    }
}
