package io.ringsort.bench;

import io.ringsort.bench.report.Conditions;
import io.ringsort.bench.report.GroupResults;
import io.ringsort.bench.report.Measurement;
import io.ringsort.bench.suite.Group;
import io.ringsort.bench.suite.Trial;
import io.ringsort.bench.suite.TrialRunner;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** Runs a group's trials and prints each result as it comes. */
record GroupRun(Path tempDir, double scale, List<String> jvmArgs, boolean fork, boolean verbose, PrintWriter out) {
    GroupResults run(Group group, List<Trial> trials) throws IOException {
        long start = System.nanoTime();
        List<Measurement> measurements = new ArrayList<>();
        try (TrialRunner runner = new TrialRunner(tempDir, jvmArgs, fork, verbose)) {
            for (Trial trial : trials) {
                Measurement measurement = measure(runner, trial);
                measurements.add(measurement);
                out.println(measurement.summary(GroupResults.baselineOf(measurement, measurements)));
            }
        }
        Duration took = Duration.ofNanos(System.nanoTime() - start);
        return new GroupResults(group, Conditions.ofThisRun(tempDir, scale, took), measurements);
    }

    private static Measurement measure(TrialRunner runner, Trial trial) {
        try {
            return new Measurement(runner.run(trial));
        } catch (RunnerException e) {
            throw new IllegalStateException(trial.id() + " failed", e);
        }
    }
}
