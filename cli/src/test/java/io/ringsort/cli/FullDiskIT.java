package io.ringsort.cli;

import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Ringsort.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real full disk: a tmpfs that only the test's own mount namespace can see. The input has 6.9 MB. */
class FullDiskIT {
    @TempDir
    Path dir;

    @BeforeEach
    void prepare() {
        Result mounted = shell(dir, "seq 1000000 > in; mkdir small; unshare --mount mount -t tmpfs none small");
        Prerequisite.assume(mounted.exitCode() == 0, "the full-disk tests", "the right to mount a tmpfs");
    }

    /** The result's output lists the volume, and then has the content of {@code small/out}. */
    private Result onVolume(String size, String commands) throws IOException {
        Files.writeString(dir.resolve("inside.sh"), """
                mount -t tmpfs -o size=%s none small
                echo old > small/out
                %s
                status=$?; ls -A small; cat small/out; exit $status
                """.formatted(size, commands));
        return shell(dir, "unshare --mount bash inside.sh");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2m", "10m"})
    void underTheSpillsOrAMergePassNamesTheDirectoryAndTheSetting(String size) throws IOException {
        Result result = onVolume(size, "ringsort -Dio.sort.factor=2 sort -S1M -T small -o small/out in");
        assertThat(result.complaint()).contains("small", "ringsort.tmpdir", "No space left on device");
        assertThat(result.out()).isEqualTo("out\nold\n");
    }

    @Test
    void underTheOutputLeavesTheOldFile() throws IOException {
        Result result = onVolume("2m", "ringsort sort -o small/out in");
        assertThat(result.complaint()).contains("small/out: No space left on device");
        assertThat(result.out()).isEqualTo("out\nold\n");
    }

    @Test
    void whileALinkedOutputIsOverwrittenLeavesTheOldContent() throws IOException {
        Result result = onVolume("10m", "ln small/out small/twin; ringsort sort -o small/out in");
        assertThat(result.complaint()).contains("small/out: No space left on device");
        assertThat(result.out()).isEqualTo("out\ntwin\nold\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"in small/counts", "-Dsortmb=1 -Dringsort.tmpdir=small in counts"})
    void underAJobsOutputOrSpillsCommitsNothing(String arguments) throws IOException {
        Result result = onVolume("2m", "ringsort wordcount " + arguments);
        assertThat(result.complaint()).contains("small", "No space left on device");
        assertThat(result.out()).isEqualTo("out\nold\n");
        assertThat(Ringsort.names(dir)).containsExactly("in", "inside.sh", "small");
    }

    @Test
    void aFileThatIsAMountPointIsOverwritten() throws IOException {
        Result result = onVolume("1m", "touch bound; mount --bind small/out bound; seq 2 | ringsort sort -r -o bound");
        assertThat(result.quietOut()).isEqualTo("out\n2\n1\n");
    }
}
