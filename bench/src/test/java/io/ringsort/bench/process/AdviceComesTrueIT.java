package io.ringsort.bench.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.bench.measure.Knobs;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The first run has hundreds of spills and merges them two at a time, so that there is advice on any machine. */
class AdviceComesTrueIT {
    private static final Knobs CRAMPED = new Knobs(1, 0.1, 2, 2, false);

    @TempDir
    Path temp;

    @ParameterizedTest
    @CsvSource({"LIBRARY_SORT, SORTER", "NUMERIC_SORT, RINGSORT", "TERASORT, RINGSORT", "TERASORT, PLUGIN"})
    void eachDoorHasTheSpillsAndPassesThatItPredicted(Task task, Tool tool) throws Exception {
        ProcessBench door = new ProcessBench();
        door.task = task;
        door.tool = tool;
        door.megabytes = 20;
        door.scratch = temp.toString();
        door.home = System.getProperty("bench.home");
        door.generate();
        door.clear();

        Advice advice = new Advice(door.start(CRAMPED, true).finish());
        door.clear();
        Advice followed =
                new Advice(door.start(advice.followedFrom(CRAMPED), true).finish());

        assertThat(advice.proposesSettings()).as(advice.log()).isTrue();
        advice.requireCountsOf(followed, CRAMPED.threads());
        door.verify();
    }
}
