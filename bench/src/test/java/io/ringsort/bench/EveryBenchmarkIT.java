package io.ringsort.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.testing.Jdk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs after packaging, because some benchmarks start {@code bin/ringsort}. Each one checks its own output. */
class EveryBenchmarkIT {
    private static final boolean EVERY_ROW = Boolean.getBoolean("matrix");

    /** Each kind of key, each of Ringsort's sides, a peer of each kind, and a row of each table that differs in more than a parameter. */
    private static final String SAMPLE =
            "hadoop objects fold server/platform/pool heap process/sort process/keyed-sort/ringsort process/library-sort/sorter"
                    + " process/wordcount/manual process/wordcount/ringsort process/terasort/ringsort"
                    + " process/sequence-sort/ringsort everyday/csv-sort/ringsort everyday/count tables/diff job/terasort/plugin start"
                    + " busiest/piped-sort sortmb/1 shape/prefix";

    @TempDir
    Path temp;

    @TempDir
    Path report;

    @Test
    void runsOnceOnTinyInputAndEntersTheReport() throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "--scale=0.003",
                "--rounds=1",
                "--warmups=0",
                "--iterations=1",
                "--no-fork",
                "--temp=" + temp,
                "--out=" + report));
        if (EVERY_ROW) {
            arguments.add("--new-jdk=" + Jdk.of(25));
        } else {
            arguments.addAll(List.of(SAMPLE.split(" ")));
        }
        Invocation bench = Invocation.of(arguments.toArray(String[]::new));

        assertThat(bench.status()).as(bench.err()).isZero();
        arguments.add("--list");
        List<String> trials = Invocation.of(arguments.toArray(String[]::new))
                .out()
                .lines()
                .map(line -> line.substring(line.indexOf('\t') + 1) + " ")
                .toList();
        assertThat(bench.out()).contains(trials);
        assertThat(trials.contains("collector/hive/plugin ")).isEqualTo(Boolean.getBoolean("frameworks"));
        assertThat(report.resolve("README.md")).content().contains("| tera | Hadoop |", "| User, s | System, s |");
        assertThat(report).isDirectoryRecursivelyContaining("glob:**/plots/sortmb.png");
        assertThat(temp).isEmptyDirectory();
    }
}
