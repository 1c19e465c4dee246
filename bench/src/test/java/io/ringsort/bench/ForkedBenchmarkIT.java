package io.ringsort.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForkedBenchmarkIT {
    @TempDir
    Path temp;

    @Test
    void settingsReachBothSidesInTheirForks() {
        Invocation bench = Invocation.of(
                "-Dsortmb=1",
                "-Dspillper=0.5",
                "-Dio.sort.factor=3",
                "-Dringsort.compress=lz4",
                "--scale=0.02",
                "--rounds=1",
                "--warmups=0",
                "--iterations=1",
                "--temp=" + temp,
                "tera");

        assertThat(bench.status()).as(bench.err()).isZero();
        // 8 MB of records make at most 6 spills at this scale's own sortmb of 2.
        assertThat(Pattern.compile("spills=(\\d+) .* sortmb=1 spillper=0.5 io.sort.factor=3 .* lz4=true")
                        .matcher(bench.out())
                        .results()
                        .map(match -> Integer.parseInt(match.group(1))))
                .hasSize(3)
                .allMatch(spills -> spills > 12);
    }
}
