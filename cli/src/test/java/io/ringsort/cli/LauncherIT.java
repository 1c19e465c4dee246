package io.ringsort.cli;

import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
    private static final String VERSION = "ringsort " + System.getProperty("project.version") + "\n";

    @TempDir
    Path dir;

    @Test
    void runsThroughRelativeAndAbsoluteSymlinks() {
        String script = """
                mkdir 'a b'
                ln -s "$(command -v ringsort)" 'a b/absolute'
                ln -s 'a b/absolute' relative
                ./relative --version
                """;
        assertThat(shell(dir, script).quietOut()).isEqualTo(VERSION);
    }

    @Test
    void namesAMissingJvm() {
        assertThat(shell(dir, "JAVA_HOME=/nowhere ringsort --version").complaint())
                .contains("/nowhere");
    }

    @Test
    void refusesAnUnknownCommandByName() {
        assertThat(Ringsort.run(dir, "shuffle").complaint()).contains("'shuffle'", "--help");
    }
}
