package io.ringsort.cli;

import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A sort's input never ends, so a limit that is not enforced shows as a hang. */
class LimitsIT {
    @TempDir
    Path dir;

    @Test
    void aLineWithNoEndIsRefusedAtTheRecordLimit() {
        assertThat(shell(dir, "JAVA_OPTS=-Xmx3g ringsort sort /dev/zero").complaint())
                .contains("/dev/zero", "1 GiB");
    }

    @Test
    void aLineLargerThanTheHeapSaysHowToRaiseIt() {
        assertThat(shell(dir, "JAVA_OPTS=-Xmx32m ringsort sort /dev/zero").complaint())
                .contains("heap", "-Xmx");
    }

    @Test
    void tooManyReducersAreRefusedBeforeAnyWork() {
        assertThat(shell(dir, "echo a > in; ringsort wordcount --reducers 2000000000 in out")
                        .complaint())
                .contains("2000000000");
        assertThat(dir.resolve("out")).doesNotExist();
    }

    @Test
    void aBufferThatTheMachineCannotGiveIsRefusedBeforeAnyInput() {
        assertThat(shell(dir, "mkfifo silent; ringsort -Dsortmb=1048576 sort silent")
                        .complaint())
                .contains("sortmb", "1048576");
    }
}
