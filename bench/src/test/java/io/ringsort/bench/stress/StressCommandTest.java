package io.ringsort.bench.stress;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

@EnabledOnOs(OS.LINUX)
class StressCommandTest {
    @Test
    void everyRunPassesAtASmallSizeAndEntersTheReport(@TempDir Path temp, @TempDir Path report) {
        int exitCode = new CommandLine(new StressCommand())
                .execute("--scale=0.002", "--seconds=3", "--seed=1", "--temp=" + temp, "--out=" + report);

        assertThat(exitCode).isZero();
        assertThat(temp).isEmptyDirectory();
        assertThat(report.resolve("scale.md"))
                .content()
                .contains("| one-gb | `sortmb=1` | 20,000 |", "| many-records |", "from seed 1, and none failed")
                .contains("ten times the input cost", "sizes times 0.002");
    }
}
