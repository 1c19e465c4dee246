package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.BlockSource;
import io.ringsort.buffer.internal.Collector;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.FirstValueFold;
import io.ringsort.buffer.internal.Merger;
import io.ringsort.buffer.internal.Phase;
import io.ringsort.buffer.internal.Settings;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.cli.files.Destination;
import io.ringsort.cli.files.Input;
import io.ringsort.cli.files.Output;
import io.ringsort.cli.report.Monitor;
import io.ringsort.cli.report.Progress;
import io.ringsort.cli.report.Recording;
import io.ringsort.codec.internal.ByteSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Sorts, merges or checks lines, and shows the monitor how it goes. */
final class LineSort {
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
        Engine.Builder engine = Engine.builder(order.keyOrder(), settings).listener(recording.listener());
        if (unique) {
            engine.fold(FirstValueFold::new);
        }
        try (SortBuffer buffer = engine.openBuffer()) {
            recording.statisticsFrom(buffer::statistics);
            showProgress("read", bytesRead, totalSize(inputs));
            for (Input input : inputs) {
                collect(input, buffer.collector());
            }
            monitor.progress()
                    .show(() -> new Progress.Stage("merge", buffer.statistics().spilledBytes(), Progress.UNKNOWN));
            BlockSource sorted = buffer.finish().open(0, 1, true);
            showOutputProgress(destination, "write", bytesWritten, unique ? Progress.UNKNOWN : bytesRead.get());
            write(recording.timeConsumer(sorted), destination, false);
        }
    }

    private void collect(Input input, Collector collector) {
        try (InputLines lines = open(input)) {
            while (lines.next()) {
                ByteSink record = collector.begin();
                order.writeKey(lines, record);
                collector.endKey();
                order.writeValue(lines, record);
                collector.commit(0);
            }
        }
    }

    void merge(List<Input> inputs, Destination destination) {
        Recording recording = monitor.record("merge", settings);
        long start = System.nanoTime();
        List<LineBlocks> sources = new ArrayList<>();
        try {
            for (Input input : inputs) {
                sources.add(new LineBlocks(open(input), order));
            }
            showOutputProgress(destination, "merge", bytesRead, totalSize(inputs));
            write(new Merger(sources, order.keyOrder()), destination, unique);
        } finally {
            sources.forEach(LineBlocks::close);
            recording.listener().span(Phase.MERGE, start, System.nanoTime());
            recording.streamed(sources.stream().mapToLong(LineBlocks::lines).sum(), bytesRead.get());
        }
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

    private void write(BlockSource records, Destination destination, boolean skipsRepeats) {
        try (Output output = destination.open(settings.tempDirs().get(0))) {
            LineWriter lines = new LineWriter(output, terminator, bytesWritten::addAndGet);
            order.copyLines(records, lines, skipsRepeats);
            lines.flush();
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
