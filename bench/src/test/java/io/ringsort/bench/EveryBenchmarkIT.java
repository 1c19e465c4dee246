package io.ringsort.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs after packaging, because some benchmarks start {@code bin/ringsort}. Each one checks its own output. */
class EveryBenchmarkIT {
    private static final boolean EVERY_ROW = Boolean.getBoolean("sweeps");

    /** Some whole groups, and a row of each other table, whose rows differ only in a parameter. */
    private static final String SAMPLE =
            "hadoop process command objects fold server heap stages lines/skewed speedup/tera busiest/piped-sort growth/x1"
                    + " job/terasort advice/sorter sortmb/1 spillper/0.3 factor/2 threads/4 partitions/64 size/x1 shape/prefix-x1";

    @TempDir
    Path temp;

    @TempDir
    Path report;

    @Test
    void runsOnceOnTinyInputAndMeasuresEveryTarget() throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "--scale=0.003", "--warmups=0", "--iterations=1", "--no-fork", "--temp=" + temp, "--out=" + report));
        arguments.add("--release=" + System.getProperty("bench.home")); // any checkout shows that the side runs
        if (EVERY_ROW) {
            arguments.add("--new-jdk=" + Jdk.of(25));
        } else {
            arguments.addAll(List.of(SAMPLE.split(" ")));
        }
        Invocation bench = Invocation.of(arguments.toArray(String[]::new));

        assertThat(bench.status()).as(bench.err()).isZero();
        String page = Files.readString(report.resolve("README.md"));
        assertThat(page).contains("| tera, plugin |");
        assertThat(page.contains("not measured"))
                .as("a target lacks its trials")
                .isEqualTo(!EVERY_ROW || !Boolean.getBoolean("frameworks"));
        assertThat(report).isDirectoryRecursivelyContaining("glob:**/plots/shape.png");
        assertThat(temp).isEmptyDirectory();
    }
}
