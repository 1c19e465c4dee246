package io.ringsort.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchCommandTest {
    @Test
    void picksTrialsByWorkloadRowAndSide() {
        assertThat(Invocation.of("--list", "words").out().lines())
                .containsExactly(
                        "hadoop\tcollector/words/hadoop",
                        "hadoop\tcollector/words/plugin",
                        "hadoop\tcollector/words/raw");
        assertThat(Invocation.of("--list", "--side", "plugin", "sortmb/10")
                        .out()
                        .lines())
                .containsExactly("sweeps\tsortmb/10/plugin");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            terra                        | nothing is called terra
            --side duckdb tera           | none of these has the side duckdb
            -Dspillper=80 tera           | spillper
            -Dsortbm=8 tera              | sortbm
            -Dringsort.tmpdir=/tmp tera  | use --temp
            -Dringsort.encrypt=true --no-fork tera | need forks
            --against HEAD --no-fork     | need forks
            --against HEAD --rounds 4    | at least 5 rounds
            --against no-such-commit     | cannot build no-such-commit
            --scale 0 tera               | --scale
            -Dsortmb=8 report            | standard sizes and settings
            --quick report               | standard sizes and settings
            """)
    void refusesMistakesBeforeRunningAnything(String arguments, String message) {
        Invocation bench = Invocation.of(arguments.split(" "));
        assertThat(bench.status()).isEqualTo(2);
        assertThat(bench.err().lines().findFirst().orElseThrow()).contains(message);
        assertThat(bench.out()).isEmpty();
    }
}
