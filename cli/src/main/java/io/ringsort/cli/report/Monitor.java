package io.ringsort.cli.report;

import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.spi.EngineStatistics;
import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.cli.exit.Complaint;
import io.ringsort.cli.exit.Signals;
import io.ringsort.table.internal.files.Destination;
import io.ringsort.table.internal.sort.Stage;
import io.ringsort.table.internal.sort.Watcher;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Watches whichever command runs, and tells the user what the flags ask for. It belongs to the command's thread. */
public final class Monitor implements Watcher {
    @Option(
            names = "--stats",
            scope = ScopeType.INHERIT,
            description = "Print statistics and advice to standard error, as name=value.")
    boolean stats;

    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            scope = ScopeType.INHERIT,
            description = "Write a page about the run, with the same data beside it as FILE.json.")
    @Nullable
    String reportName;

    @Option(names = "--no-progress", scope = ScopeType.INHERIT, description = "Draw no progress bar on a terminal.")
    boolean noProgress;

    private final Progress progress = new Progress();
    private final List<Report.Run> runs = new ArrayList<>();
    private @Nullable Recording current;
    private @Nullable ReportFiles files;
    private @Nullable PrintWriter warnings;

    public static Monitor of(CommandSpec command) {
        return (Monitor)
                Objects.requireNonNull(command.root().mixins().get("monitor")).userObject();
    }

    @Override
    public Listener start(String name, Settings settings) {
        return record(name, settings).listener();
    }

    @Override
    public void statisticsFrom(Supplier<@Nullable EngineStatistics> engine) {
        Objects.requireNonNull(current).statisticsFrom(engine);
    }

    @Override
    public void streamed(long records, long bytes) {
        Objects.requireNonNull(current).streamed(records, bytes);
    }

    @Override
    public void show(Supplier<Stage> stages) {
        progress.show(stages);
    }

    @Override
    public void hide() {
        progress.hide();
    }

    @Override
    public void warn(String message) {
        Objects.requireNonNull(warnings).println("ringsort: " + message);
    }

    /** Refuses to go on if the report would replace {@code input}. */
    public void spareInput(Path input) {
        checkReport(report -> report.spareInput(input));
    }

    /** Refuses to go on if the report would replace {@code output}. */
    public void spareOutput(Destination output) {
        checkReport(report -> report.spareOutput(output));
    }

    /** Reports that fail the check are dropped, or the report of that failure would do the harm. */
    private void checkReport(Consumer<ReportFiles> check) {
        ReportFiles checked = files;
        if (checked != null) {
            files = null;
            check.accept(checked);
            files = checked;
        }
    }

    /** Starts to record a sort or a job, and ends the recording before it. */
    public Recording record(String name, Settings settings) {
        finishRecording();
        current = new Recording(name, settings, reportName != null);
        return current;
    }

    private void finishRecording() {
        if (current != null && (stats || reportName != null)) {
            runs.add(current.finish());
        }
        current = null;
    }

    /** Adds what a command that reads its own flags was given. */
    public void configure(boolean printsStats, @Nullable String report, boolean hidesProgress) {
        stats |= printsStats;
        reportName = report != null ? report : reportName;
        noProgress |= hidesProgress;
    }

    /** Runs a command and returns its exit code. One that fails is reported too, unless a signal ended it. */
    public int watch(List<String> arguments, PrintWriter err, Callable<Integer> command) throws Exception {
        warnings = err;
        files = reportName == null ? null : new ReportFiles(reportName);
        long startMillis = System.currentTimeMillis();
        int exitCode;
        try {
            exitCode = runWithProgress(command);
        } catch (Exception | Error e) {
            if (files != null && !Signals.received()) {
                writeAfter(e, files, report(arguments, startMillis, Complaint.exitCode(e), e));
            }
            throw e;
        }
        if (stats) {
            printStatistics(err);
        }
        if (files != null) {
            files.write(report(arguments, startMillis, exitCode, null));
        }
        return exitCode;
    }

    private int runWithProgress(Callable<Integer> command) throws Exception {
        try (progress) {
            if (!noProgress) {
                progress.start();
            }
            return command.call();
        } finally {
            finishRecording();
        }
    }

    /** The disk that failed the command may fail its report, and the first cause is the one to tell. */
    private static void writeAfter(Throwable failure, ReportFiles files, Report report) {
        try {
            files.write(report);
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        }
    }

    private Report report(List<String> arguments, long startMillis, int exitCode, @Nullable Throwable failure) {
        return new Report(
                Report.FORMAT,
                Report.VERSION,
                String.valueOf(Monitor.class.getPackage().getImplementationVersion()),
                arguments,
                Instant.ofEpochMilli(startMillis)
                        .truncatedTo(ChronoUnit.SECONDS)
                        .toString(),
                exitCode,
                failure == null ? null : Complaint.describe(failure),
                runs);
    }

    private void printStatistics(PrintWriter err) {
        for (Report.Run run : runs) {
            print(err, "run", run.name());
            print(err, "elapsed_ms", Math.round(run.seconds() * 1000));
            run.settings().forEach(setting -> print(err, setting.name(), setting.value()));
            run.statistics().forEach((name, value) -> print(err, name, value));
            run.counters()
                    .forEach((group, counts) ->
                            counts.forEach((name, value) -> print(err, "counter." + group + "." + name, value)));
            run.advice().forEach(advice -> print(err, "advice", advice));
        }
    }

    private static void print(PrintWriter err, String name, Object value) {
        err.println((name.replace('=', '_') + "=" + value).replaceAll("\\R", " "));
    }
}
