package io.ringsort.cli.report;

import io.ringsort.table.internal.sort.Stage;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Draws the current stage on standard error if that is a terminal, and leaves no trace of it. */
public final class Progress implements AutoCloseable {

    private static final int TICK_MILLIS = 200;
    private static final int QUIET_MILLIS = 500;

    /** The bar counts in these: it divides whole nanoseconds by its count to find the time left. */
    private static final int STEP_BYTES = 1 << 10;

    private static final int MEBIBYTE = 1 << 20;

    /** The terminal's current line. The library's own consumer would leave a line behind for each bar. */
    private record Line(int width) implements ProgressBarConsumer {
        @Override
        public int getMaxRenderedLength() {
            return width;
        }

        @Override
        public void accept(String rendered) {
            System.err.print("\r" + rendered);
        }

        @Override
        public void close() {
            accept("\033[K");
        }
    }

    private @Nullable ScheduledExecutorService ticker;
    private int columns;

    // Guarded by this.
    private @Nullable Supplier<Stage> source;
    private @Nullable ProgressBar bar;
    private String stageName = "";
    private long stageStartNanos;
    private long stageStartBytes;

    @SuppressWarnings("FutureReturnValueIgnored") // a bar that fails is no reason to stop the work
    void start() {
        String width = System.getenv("RINGSORT_COLUMNS"); // set by the launcher, for a terminal
        if (width == null) {
            return;
        }
        columns = width.equals("0") ? 80 : Integer.parseInt(width);
        ticker = Executors.newSingleThreadScheduledExecutor();
        ticker.scheduleWithFixedDelay(this::tick, QUIET_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Polls {@code stages} from another thread, from now on. A new name starts a new bar. */
    public synchronized void show(Supplier<Stage> stages) {
        if (ticker != null) {
            source = stages;
            enter(stages.get());
        }
    }

    /** Clears the line, so that the caller may print. */
    public synchronized void hide() {
        source = null;
        closeBar();
    }

    private void enter(Stage stage) {
        closeBar();
        stageName = stage.name();
        stageStartNanos = System.nanoTime();
        stageStartBytes = stage.doneBytes();
    }

    private synchronized void tick() {
        if (source == null) {
            return;
        }
        Stage stage = source.get();
        if (!stage.name().equals(stageName)) {
            enter(stage);
        }
        Duration elapsed = Duration.ofNanos(System.nanoTime() - stageStartNanos);
        if (stage.doneBytes() < MEBIBYTE || elapsed.toMillis() < TICK_MILLIS / 2) {
            return; // somebody may be typing the input, and a rate needs some time
        }
        if (bar == null) {
            bar = newBar(stage, elapsed);
        }
        double rate = 1000.0 * (double) (stage.doneBytes() - stageStartBytes) / MEBIBYTE / (double) elapsed.toMillis();
        bar.setExtraMessage(String.format(Locale.ROOT, "%.0f MiB/s", rate))
                .stepTo(stage.doneBytes() / STEP_BYTES)
                .refresh();
    }

    private ProgressBar newBar(Stage stage, Duration elapsed) {
        return ProgressBar.builder()
                .setTaskName(stage.name())
                .setInitialMax(stage.totalBytes() == Stage.UNKNOWN ? Stage.UNKNOWN : stage.totalBytes() / STEP_BYTES)
                .startsFrom(stage.doneBytes() / STEP_BYTES, elapsed)
                .setUnit(" MiB", MEBIBYTE / STEP_BYTES)
                .setStyle(ProgressBarStyle.ASCII)
                .setConsumer(new Line(columns - 1))
                .continuousUpdate()
                .build();
    }

    /** The library would swallow an interrupt, and not wait for the line to be cleared. */
    private void closeBar() {
        if (bar != null) {
            boolean interrupted = Thread.interrupted();
            bar.close();
            bar = null;
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        hide();
        if (ticker != null) {
            ticker.shutdown();
        }
    }
}
