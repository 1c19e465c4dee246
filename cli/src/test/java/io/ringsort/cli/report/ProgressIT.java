package io.ringsort.cli.report;

import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Prerequisite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs under {@code script}, which gives the command a real terminal and copies what it shows to a file. */
class ProgressIT {
    @TempDir
    Path dir;

    @BeforeEach
    void findScript() {
        Prerequisite.assume(shell(dir, "script -qec true /dev/null").exitCode() == 0, "the terminal tests", "script");
    }

    /** The input stays open until {@code hold} returns. */
    private String screen(String hold, String arguments) throws IOException {
        Files.writeString(
                dir.resolve("session.sh"),
                "stty cols 70; { seq 1000000; " + hold + "; } | ringsort sort -n " + arguments + "\n");
        shell(dir, "TERM=xterm script -qec 'bash session.sh' /dev/null > screen; seq 1000000 | cmp - out")
                .quietOut();
        return Files.readString(dir.resolve("screen"));
    }

    @Test
    void aTerminalShowsThePhaseAndRateWithinItsWidthAndIsLeftClean() throws IOException {
        String screen = screen("until grep -q '6/.*MiB/s' screen; do sleep 0.1; done", "-o out");

        assertThat(screen)
                .containsPattern("\rread .*\\[.*] 6/\\? MiB .* \\d+ MiB/s")
                .doesNotContain("\n");
        assertThat(screen.split("\r")).allMatch(line -> line.length() < 70).endsWith("\033[K");
    }

    @Test
    void nothingIsDrawnWhenStandardErrorIsAFileOrTheUserSaysSo() throws IOException {
        assertThat(screen("sleep 1.5", "-o out 2> err")).isEmpty();
        assertThat(dir.resolve("err")).isEmptyFile();
        assertThat(screen("sleep 1.5", "-o out --no-progress")).isEmpty();
    }
}
