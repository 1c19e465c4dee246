package io.ringsort.table.internal.sort;

import com.sun.management.UnixOperatingSystemMXBean;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.combine.Fold;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.merge.ExternalRun;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.FirstRecords;
import io.ringsort.buffer.internal.stats.Listener;
import io.ringsort.buffer.internal.stats.Phase;
import io.ringsort.table.internal.files.Destination;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.files.Output;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Sorts, merges or checks lines or rows, and shows the watcher how it goes. */
public final class LineSort {
    /** For the output, spill files, their locks, and the jars that the JVM opens as it goes. */
    private static final int SPARE_DESCRIPTORS = 20;

    private final Content content;
    private final Selection selection;
    private final Reading reading;
    private final Settings settings;
    private final Watcher watcher;
    private final AtomicLong bytesWritten = new AtomicLong();

    public LineSort(Content content, Selection selection, Reading reading, Settings settings, Watcher watcher) {
        this.content = content;
        this.selection = selection;
        this.reading = reading;
        this.settings = settings;
        this.watcher = watcher;
    }

    public void sort(Destination destination) {
        Listener listener = watcher.start("sort", settings);
        try (SortBuffer buffer =
                engine(listener).limit(Math.max(1, selection.limit()), null).openBuffer()) {
            watcher.statisticsFrom(buffer::statistics);
            watcher.show(() -> reading.stage("read"));
            content.collect(buffer);
            content.checkColumns();
            watcher.show(() -> new Stage("merge", buffer.statistics().spilledBytes(), Stage.UNKNOWN));
            MergedRuns sorted = buffer.finish();
            long total = selection.keepsAll() ? reading.bytes() : Stage.UNKNOWN;
            showOutputProgress(destination, () -> new Stage("write", bytesWritten.get(), total));
            write(sorted, destination, listener);
        }
    }

    private Engine.Builder engine(Listener listener) {
        Engine.Builder engine = Engine.builder(content.keyOrder(), settings).listener(listener);
        Supplier<Fold> folds = selection.folds();
        return folds == null ? engine : engine.fold(folds);
    }

    /** Merges in several passes if the inputs are more than {@code io.sort.factor}, or than can be open at once. */
    public void merge(Destination destination) {
        Listener listener = watcher.start("merge", settings);
        List<ExternalRun> runs = new ArrayList<>();
        for (Input input : reading.inputs()) {
            runs.add(new ExternalRun(
                    () -> new LineBlocks(content.open(input)), input.size().orElse(0)));
        }
        showOutputProgress(destination, () -> reading.stage("merge"));
        try (Engine engine = engine(listener).open();
                MergedRuns merged = engine.merge(runs, settings.threads(), mostOpenAtOnce(runs.size()))) {
            write(merged, destination, listener);
        } finally {
            watcher.streamed(runs.stream().mapToLong(ExternalRun::records).sum(), reading.bytes());
        }
    }

    /** Asking for the limit takes longer than a small merge, and two files are the fewest that can be merged. */
    private int mostOpenAtOnce(int inputs) {
        long free = inputs > 2 && ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getMaxFileDescriptorCount() - unix.getOpenFileDescriptorCount() - SPARE_DESCRIPTORS
                : inputs;
        return (int) Math.max(2, Math.min(settings.sortFactor(), free));
    }

    /** Returns the place and the text of the first line that is out of order. */
    public Optional<String> check(boolean unique) {
        Listener listener = watcher.start("check", settings);
        long start = System.nanoTime();
        Input input = reading.inputs().get(0);
        OrderCheck check = new OrderCheck(content.keyOrder(), unique);
        watcher.show(() -> reading.stage("check"));
        try (Content.Cursor lines = content.open(input)) {
            if (check.findDisorder(lines)) {
                return Optional.of(input.name() + ":" + lines.lineNumber() + ": disorder: " + lines.text());
            }
            content.checkColumns();
            return Optional.empty();
        } finally {
            watcher.hide();
            listener.span(Phase.COLLECT, start, System.nanoTime());
            watcher.streamed(check.seen(), reading.bytes());
        }
    }

    /** Only this thread can be interrupted out of a write that blocks, so it alone writes to anything but a file. */
    private void write(MergedRuns records, Destination destination, Listener listener) {
        try (Output output = destination.open(settings.tempDirs().get(0))) {
            // A merge has seen every input's header only once it has a first record.
            BlockSink lines = block -> {
                reading.headerAndFooter().write(output, block.array(), block.length());
                bytesWritten.addAndGet(block.length());
            };
            if (selection.limit() != Engine.NO_LIMIT) {
                BlockSource all = timeConsumer(listener, records.openOnce(UnaryOperator.identity()));
                if (selection.limit() == 0) {
                    all.fill(new Block()); // for the headers
                }
                content.format(new FirstRecords(all, selection.limit())).drainTo(lines);
            } else if (destination.isFile()) {
                records.pushOnce(content::format, lines);
            } else {
                timeConsumer(listener, records.openOnce(content::format)).drainTo(lines);
            }
            if (selection.limit() == Engine.NO_LIMIT) { // or a merge has not read everything
                content.checkColumns();
            }
            reading.headerAndFooter().finish(output);
            output.commit();
        }
    }

    /** Returns {@code source}, with the time that its reader takes over each block recorded as reducing. */
    private static BlockSource timeConsumer(Listener listener, BlockSource source) {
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

    /** A bar would be drawn among the lines, if they are on their way to the screen. */
    private void showOutputProgress(Destination destination, Supplier<Stage> stage) {
        if (destination.isFile()) {
            watcher.show(stage);
        } else {
            watcher.hide();
        }
    }
}
