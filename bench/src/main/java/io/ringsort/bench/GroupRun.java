package io.ringsort.bench;

import static java.util.Objects.requireNonNull;

import io.ringsort.bench.report.Conditions;
import io.ringsort.bench.report.GroupResults;
import io.ringsort.bench.report.Measurement;
import io.ringsort.bench.suite.Alternation;
import io.ringsort.bench.suite.Group;
import io.ringsort.bench.suite.Trial;
import io.ringsort.bench.suite.TrialRunner;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;

/** Runs a group's trials and prints each row as it ends. */
record GroupRun(Path tempDir, double scale, List<String> jvmArgs, boolean fork, boolean verbose, PrintWriter out) {
    GroupResults run(Group group, List<Trial> trials) throws IOException {
        long start = System.nanoTime();
        List<Measurement> measurements = new ArrayList<>();
        try (TrialRunner runner = new TrialRunner(tempDir, jvmArgs, fork, verbose)) {
            for (List<Trial> row : rowsOf(trials)) {
                Map<Trial, List<RunResult>> results = new HashMap<>();
                for (Trial trial : Alternation.of(row)) {
                    results.computeIfAbsent(trial, first -> new ArrayList<>()).add(measure(runner, trial));
                }
                for (Trial side : row) {
                    List<RunResult> forks = requireNonNull(results.get(Alternation.forkOf(side, row)));
                    Measurement measurement = new Measurement(TrialRunner.toJson(forks));
                    measurements.add(measurement);
                    out.println(measurement.summary(GroupResults.baselineOf(measurement, measurements)));
                }
            }
        }
        Duration took = Duration.ofNanos(System.nanoTime() - start);
        return new GroupResults(group, Conditions.ofThisRun(tempDir, scale, took), measurements);
    }

    private static Collection<List<Trial>> rowsOf(List<Trial> trials) {
        Map<List<Object>, List<Trial>> rows = new LinkedHashMap<>();
        for (Trial trial : trials) {
            rows.computeIfAbsent(List.of(trial.id().table(), trial.id().row()), first -> new ArrayList<>())
                    .add(trial);
        }
        return rows.values();
    }

    private static RunResult measure(TrialRunner runner, Trial trial) {
        try {
            return runner.run(trial);
        } catch (RunnerException e) {
            throw new IllegalStateException(trial.id() + " failed", e);
        }
    }
}
