package io.ringsort.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.ringsort.bench.report.Conditions;
import io.ringsort.bench.report.GroupResults;
import io.ringsort.bench.report.Measurement;
import io.ringsort.bench.report.RowSummary;
import io.ringsort.bench.suite.Group;
import io.ringsort.bench.suite.Trial;
import io.ringsort.bench.suite.TrialRunner;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;

/** Runs a group's trials and prints each row as it ends. */
record GroupRun(
        Path tempDir, double scale, int rounds, List<String> jvmArgs, boolean fork, boolean verbose, PrintWriter out) {
    GroupResults run(Group group, List<Trial> trials) throws IOException {
        long start = System.nanoTime();
        List<Measurement> measurements = new ArrayList<>();
        try (TrialRunner runner = new TrialRunner(tempDir, jvmArgs, fork, verbose)) {
            for (List<Trial> row : rowsOf(trials)) {
                List<Measurement> sides = alternate(runner, row);
                RowSummary.print(sides, out);
                measurements.addAll(sides);
            }
        }
        Duration took = Duration.ofNanos(System.nanoTime() - start);
        return new GroupResults(group, Conditions.ofThisRun(tempDir, scale, took), measurements);
    }

    private static Collection<List<Trial>> rowsOf(List<Trial> trials) {
        return trials.stream()
                .collect(groupingBy(
                        trial -> List.of(trial.id().table(), trial.id().row()), LinkedHashMap::new, toList()))
                .values();
    }

    /** Every other round runs backwards, so that a machine that is getting faster or slower favours no side. */
    private List<Measurement> alternate(TrialRunner runner, List<Trial> row) throws IOException {
        List<List<RunResult>> results = new ArrayList<>();
        row.forEach(side -> results.add(new ArrayList<>()));
        for (int round = 0; round < rounds; round++) {
            for (int turn = 0; turn < row.size(); turn++) {
                int side = round % 2 == 0 ? turn : row.size() - 1 - turn;
                results.get(side).add(measure(runner, row.get(side).inRound(round, rounds)));
            }
        }
        List<Measurement> sides = new ArrayList<>();
        for (List<RunResult> forks : results) {
            sides.add(new Measurement(TrialRunner.toJson(forks)));
        }
        return sides;
    }

    private static RunResult measure(TrialRunner runner, Trial trial) throws IOException {
        try {
            return runner.run(trial);
        } catch (RunnerException e) {
            throw new IllegalStateException(trial.id() + " failed", e);
        }
    }
}
