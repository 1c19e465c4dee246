package io.ringsort.table.internal.sort;

import com.sun.management.UnixOperatingSystemMXBean;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.SortedRun;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.FirstRecords;
import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.table.internal.files.Destination;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.files.Output;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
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

    /** Returns how many lines it wrote. */
    public long sort(Destination destination) {
        WatchedRun run = new WatchedRun("sort", reading, settings, watcher);
        try (SortBuffer buffer = run.engine(content.keyOrder(), selection.folds())
                .limit(Math.max(1, selection.limit()), null)
                .openBuffer()) {
            MergedRuns sorted = run.sort(buffer, () -> {
                content.collect(buffer);
                content.checkColumns();
            });
            long total = selection.keepsAll() ? reading.bytes() : Stage.UNKNOWN;
            run.showWriting(destination, () -> new Stage("write", bytesWritten.get(), total));
            return write(sorted, destination, run);
        }
    }

    /** Merges in several passes if the inputs are more than {@code io.sort.factor}, or than can be open at once. */
    public long merge(Destination destination) {
        // Sorting is stable, so it gives what a merge would, and it reads everything before it writes.
        if (reading.inputs().stream().anyMatch(destination::streamsInto)) {
            return sort(destination);
        }
        WatchedRun run = new WatchedRun("merge", reading, settings, watcher);
        List<SortedRun> runs = new ArrayList<>();
        for (Input input : reading.inputs()) {
            runs.add(SortedRun.of(
                    () -> new LineBlocks(content.open(input)), input.size().orElse(0)));
        }
        run.showWriting(destination, () -> reading.stage("merge"));
        try (Engine engine = run.engine(content.keyOrder(), selection.folds()).open();
                MergedRuns merged = engine.merge(runs, settings.threads(), mostOpenAtOnce(runs.size()))) {
            return write(merged, destination, run);
        } finally {
            watcher.streamed(runs.stream().mapToLong(SortedRun::records).sum(), reading.bytes());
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

    private long write(MergedRuns records, Destination destination, WatchedRun run) {
        AtomicLong count = new AtomicLong();
        try (Output output = run.open(destination)) {
            // A merge has seen every input's header only once it has a first record.
            BlockSink lines = block -> {
                reading.headerAndFooter().write(output, block.array(), block.length());
                bytesWritten.addAndGet(block.length());
                count.addAndGet(block.records());
            };
            if (selection.limit() == Engine.NO_LIMIT) {
                run.drain(records, content::format, destination, lines);
                content.checkColumns(); // under a limit, a merge has not read everything
            } else {
                BlockSource all = run.open(records, UnaryOperator.identity());
                if (selection.limit() == 0) {
                    all.fill(new Block()); // for the headers
                }
                content.format(new FirstRecords(all, selection.limit())).drainTo(lines);
            }
            reading.headerAndFooter().finish(output);
            output.commit();
        }
        return count.get();
    }
}
