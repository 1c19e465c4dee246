package io.ringsort.cli;

import static io.ringsort.cli.Ringsort.await;
import static io.ringsort.cli.Ringsort.names;
import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each sort is held at a known point by a pipe that nobody serves, so no test races the command. */
class SignalsIT {
    private final List<Process> started = new ArrayList<>();

    @TempDir
    Path dir;

    private Path tmp;
    private Path results;

    @BeforeEach
    void prepare() throws IOException {
        tmp = Files.createDirectory(dir.resolve("tmp"));
        results = Files.createDirectory(dir.resolve("results"));
        shell(dir, "seq 300000 > in; mkfifo silent; echo old > results/out").quietOut();
    }

    @AfterEach
    void endProcesses() {
        started.forEach(Process::destroyForcibly);
    }

    @ParameterizedTest
    @CsvSource({"INT, 130, -", "TERM, 143, -", "HUP, 129, -", "TERM, 143, silent"})
    void aSignalWhileWaitingForInputLeavesNothing(String signal, int exitCode, String input) throws Exception {
        Process sort = startSpilling("sort -o results/out in " + input);

        assertThat(end(sort, signal)).isEqualTo(exitCode);
        assertNothingLeft();
    }

    @Test
    void aSignalWhileTheOutputIsBlockedLeavesNothing() throws Exception {
        Process sort = startSpilling("sort in");
        assertThat(sort.getInputStream().read()).isEqualTo('1');

        assertThat(end(sort, "TERM")).isEqualTo(143);
        assertNothingLeft();
    }

    @Test
    void aSignalWhileWaitingForAReaderLeavesNothing() throws Exception {
        assertThat(end(startSpilling("sort -o silent in"), "INT")).isEqualTo(130);
        assertNothingLeft();
    }

    @ParameterizedTest
    @ValueSource(strings = {"TERM", "KILL"})
    void aHalfWrittenOutputNeverTakesTheOldOnesPlace(String signal) throws Exception {
        Process merge = start("sort -m -o results/out -");
        Files.copy(dir.resolve("in"), merge.getOutputStream()); // returns only when most of it has been merged

        end(merge, signal);

        assertThat(results.resolve("out")).hasContent("old");
        assertThat(names(results)).hasSize(signal.equals("KILL") ? 3 : 1);
        shell(dir, "ringsort sort -o results/next /dev/null").quietOut();
        assertThat(names(results)).containsExactly("next", "out");
    }

    @Test
    void theNextRunSweepsAKilledRunsFilesButNotALiveOnes() throws Exception {
        Process live = startSpilling("sort -n -o results/live in -");
        List<String> liveFiles = names(tmp);
        end(startSpilling("sort -o results/out in -"), "KILL");
        assertThat(names(tmp)).hasSizeGreaterThan(liveFiles.size());

        shell(dir, "ringsort sort -S1M -T tmp -o results/next in").quietOut();

        assertThat(names(tmp)).isEqualTo(liveFiles);
        live.getOutputStream().close();
        assertThat(live.waitFor()).isZero();
        assertThat(results.resolve("live")).hasSameBinaryContentAs(dir.resolve("in"));
        assertThat(names(results)).containsExactly("live", "next", "out");
        assertThat(tmp).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143"})
    void aSignalCancelsAJobAndLeavesNothing(String signal, int exitCode) throws Exception {
        assertThat(end(startLongJob(), signal)).isEqualTo(exitCode);
        assertNothingLeft();
    }

    @Test
    void aKilledJobHasNoOutputAndItsNextRunSweepsItsFiles() throws Exception {
        end(startLongJob(), "KILL");
        assertThat(results.resolve("counts")).doesNotExist();

        shell(dir, "echo word > short; ringsort -Dringsort.tmpdir=tmp wordcount short results/counts")
                .quietOut();

        assertThat(tmp).isEmptyDirectory();
        assertThat(names(results)).containsExactly("counts", "out");
    }

    /** A job reads no pipes, so this one is given 6 GB of links to one file. */
    private Process startLongJob() throws Exception {
        Path many = Files.createDirectory(dir.resolve("many"));
        for (int i = 0; i < 3000; i++) {
            Files.createLink(many.resolve("in" + i), dir.resolve("in"));
        }
        return startSpilling("wordcount many results/counts");
    }

    private Process start(String arguments) throws IOException {
        Process process = Ringsort.script(
                        dir, "exec ringsort -Dsortmb=1 -Dringsort.tmpdir=tmp " + arguments + " 2>> err")
                .start();
        started.add(process);
        return process;
    }

    private Process startSpilling(String arguments) throws Exception {
        List<String> before = names(tmp);
        Process process = start(arguments);
        await("spills", () -> {
            assertThat(process.isAlive()).isTrue();
            for (String name : names(tmp)) {
                String[] files = tmp.resolve(name).toFile().list();
                if (!before.contains(name) && files != null && files.length > 1) {
                    return true;
                }
            }
            return false;
        });
        return process;
    }

    private int end(Process process, String signal) throws InterruptedException {
        shell(dir, "kill -" + signal + " " + process.pid()).quietOut();
        assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
        return process.exitValue();
    }

    private void assertNothingLeft() throws IOException {
        assertThat(dir.resolve("err")).isEmptyFile();
        assertThat(tmp).isEmptyDirectory();
        assertThat(names(results)).containsExactly("out");
        assertThat(results.resolve("out")).hasContent("old");
    }
}
