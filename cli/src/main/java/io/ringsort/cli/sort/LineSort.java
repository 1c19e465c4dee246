package io.ringsort.cli.sort;

import com.sun.management.UnixOperatingSystemMXBean;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.combine.FirstValueFold;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.merge.OutsideRun;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.stats.Phase;
import io.ringsort.cli.files.Destination;
import io.ringsort.cli.files.Input;
import io.ringsort.cli.files.Output;
import io.ringsort.cli.report.Monitor;
import io.ringsort.cli.report.Progress;
import io.ringsort.cli.report.Recording;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/** Sorts, merges or checks lines, and shows the monitor how it goes. */
final class LineSort {
    /** For the output, spill files, their locks, and what the JVM opens as it goes. */
    private static final int SPARE_DESCRIPTORS = 10;

    private final LineOrder order;
    private final byte terminator;
    private final boolean unique;
    private final Settings settings;
    private final Monitor monitor;
    private final AtomicLong bytesRead = new AtomicLong();
    private final AtomicLong bytesWritten = new AtomicLong();

    LineSort(OrderOptions options, Settings settings, Monitor monitor) {
        order = options.lineOrder();
        terminator = options.terminator();
        unique = options.unique;
        this.settings = settings;
        this.monitor = monitor;
    }

    void sort(List<Input> inputs, Destination destination) {
        Recording recording = monitor.record("sort", settings);
        try (SortBuffer buffer = engine(recording).openBuffer()) {
            recording.statisticsFrom(buffer::statistics);
            showProgress("read", bytesRead, totalSize(inputs));
            try (InputCutter cutter = new InputCutter(inputs, terminator)) {
                buffer.collect(() -> new Piece(cutter, order, terminator, bytesRead::addAndGet));
            }
            monitor.progress()
                    .show(() -> new Progress.Stage("merge", buffer.statistics().spilledBytes(), Progress.UNKNOWN));
            MergedRuns sorted = buffer.finish();
            showOutputProgress(destination, "write", bytesWritten, unique ? Progress.UNKNOWN : bytesRead.get());
            write(sorted, destination, recording);
        }
    }

    private Engine.Builder engine(Recording recording) {
        Engine.Builder engine = Engine.builder(order.keyOrder(), settings).listener(recording.listener());
        return unique ? engine.fold(FirstValueFold::new) : engine;
    }

    /** Merges in several passes if the inputs are more than {@code io.sort.factor}, or than can be open at once. */
    void merge(List<Input> inputs, Destination destination) {
        Recording recording = monitor.record("merge", settings);
        List<OutsideRun> runs = new ArrayList<>();
        for (Input input : inputs) {
            runs.add(new OutsideRun(
                    () -> new LineBlocks(open(input), order), input.size().orElse(0)));
        }
        showOutputProgress(destination, "merge", bytesRead, totalSize(inputs));
        try (Engine engine = engine(recording).open();
                MergedRuns merged = engine.merge(runs, settings.threads(), mostOpenAtOnce(inputs.size()))) {
            write(merged, destination, recording);
        } finally {
            recording.streamed(runs.stream().mapToLong(OutsideRun::records).sum(), bytesRead.get());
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
    Optional<String> check(Input input) {
        Recording recording = monitor.record("check", settings);
        long start = System.nanoTime();
        OrderCheck check = new OrderCheck(order, unique);
        showProgress("check", bytesRead, totalSize(List.of(input)));
        try (InputLines lines = open(input)) {
            return check.findDisorder(lines)
                    ? Optional.of(input.name() + ":" + check.lineNumber() + ": disorder: " + lines.text())
                    : Optional.empty();
        } finally {
            monitor.progress().hide();
            recording.listener().span(Phase.COLLECT, start, System.nanoTime());
            recording.streamed(check.lineNumber(), bytesRead.get());
        }
    }

    private InputLines open(Input input) {
        return new InputLines(input, terminator, bytesRead::addAndGet);
    }

    /** Only this thread can be interrupted out of a write that blocks, so it alone writes to anything but a file. */
    private void write(MergedRuns records, Destination destination, Recording recording) {
        UnaryOperator<BlockSource> format = range -> new LineFormat(range, order, terminator);
        try (Output output = destination.open(settings.tempDirs().get(0))) {
            BlockSink lines = block -> {
                output.write(block.array(), block.length());
                bytesWritten.addAndGet(block.length());
            };
            if (destination.isFile()) {
                records.pushOnce(format, lines);
            } else {
                recording.timeConsumer(records.openOnce(format)).drainTo(lines);
            }
            output.commit();
        }
    }

    private static long totalSize(List<Input> inputs) {
        long total = 0;
        for (Input input : inputs) {
            if (input.size().isEmpty()) {
                return Progress.UNKNOWN;
            }
            total += input.size().getAsLong();
        }
        return total;
    }

    /** A bar would be drawn among the lines, if they are on their way to the screen. */
    private void showOutputProgress(Destination destination, String stage, AtomicLong done, long total) {
        if (destination.isFile()) {
            showProgress(stage, done, total);
        } else {
            monitor.progress().hide();
        }
    }

    private void showProgress(String stage, AtomicLong done, long total) {
        monitor.progress().show(() -> new Progress.Stage(stage, done.get(), total));
    }
}
