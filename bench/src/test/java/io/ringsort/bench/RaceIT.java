package io.ringsort.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.bench.suite.Build;
import io.ringsort.bench.suite.Choices;
import io.ringsort.bench.suite.Group;
import io.ringsort.bench.suite.Trial;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The other commit is made up, so that the test needs no history and can tell whose code ran. */
class RaceIT {
    @TempDir
    Path temp;

    @TempDir
    Path other;

    private String race(Group group, String name, int rounds) throws IOException {
        List<Trial> trials = group.trials(new Choices(0.003, 1, Map.of(), null)).stream()
                .filter(trial -> trial.id().isNamedBy(name))
                .map(trial -> trial.repeated(0, 1))
                .toList();
        StringWriter out = new StringWriter();
        new GroupRun(temp, 1, rounds, List.of("-Dringsort.encrypt=true"), true, false, new PrintWriter(out, true))
                .run(group, BenchCommand.race(trials, List.of(new Build("other", other))));
        return out.toString();
    }

    /** The script's last two arguments are the output and the input. */
    private void launcher(String command) throws IOException {
        Path script = Files.createDirectory(other.resolve("bin")).resolve("ringsort");
        Files.writeString(
                script, "#!/bin/bash\necho \"$*\" >> \"$0.calls\"\n" + command + " \"${@: -1}\" > \"${@: -2:1}\"\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
    }

    @Test
    void eachRoundRunsTheOtherLauncherWithTheSettingsAndBothAreCompared() throws IOException {
        launcher("LC_ALL=C sort");

        String out = race(Group.PROCESSES, "process/sort/ringsort", 2);

        assertThat(Files.readAllLines(other.resolve("bin/ringsort.calls")))
                .hasSize(2)
                .allMatch(call -> call.contains("-Dringsort.encrypt=true"));
        String figures =
                " +best \\S+ s, median \\S+ s, n=2\\s+user_time=\\S+ system_time=\\S+ peak_resident=\\d+MB .* ringsort.encrypt=true\\s+";
        assertThat(out)
                .matches("process/sort/ringsort@other" + figures + "process/sort/ringsort" + figures
                        + "\\S+ times as fast as ringsort@other by the best times, .*\\s+");
    }

    @Test
    void aWrongOutputEndsTheRace() throws IOException {
        launcher("cat");

        assertThatThrownBy(() -> race(Group.PROCESSES, "process/sort/ringsort", 1))
                .hasMessage("process/sort/ringsort@other failed")
                .hasStackTraceContaining("the lines are out of order");
    }

    @Test
    void noneOfTheWorkingTreesLibraryReachesTheOtherSide() {
        assertThatThrownBy(() -> race(Group.LIBRARY, "objects/all/sort-order", 1))
                .hasMessage("objects/all/sort-order@other failed")
                .hasStackTraceContaining("NoClassDefFoundError: io/ringsort/");
    }
}
