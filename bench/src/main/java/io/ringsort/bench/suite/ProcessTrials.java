package io.ringsort.bench.suite;

import io.ringsort.bench.process.ProcessBench;
import io.ringsort.bench.process.Task;
import io.ringsort.bench.process.Tool;
import java.util.ArrayList;
import java.util.List;

/** The trials of {@link ProcessBench}. */
final class ProcessTrials {
    /** Every tool that has the setting gets Ringsort's default, which spares Hadoop merge passes too. */
    private static final int SORT_FACTOR = 64;

    private ProcessTrials() {}

    static List<Trial> all(Choices choices) {
        List<Trial> trials = new ArrayList<>();
        trials.addAll(row(choices, Task.SORT, 1000, Tool.GNU_SORT, Tool.DUCKDB, Tool.RINGSORT, Tool.COPY));
        trials.addAll(row(choices, Task.KEYED_SORT, 100, Tool.GNU_SORT, Tool.RINGSORT));
        trials.addAll(row(choices, Task.NUMERIC_SORT, 100, Tool.GNU_SORT, Tool.RINGSORT));
        trials.addAll(row(choices, Task.LIBRARY_SORT, 300, Tool.JAVA_MERGE_SORT, Tool.SORTER, Tool.COPY));
        trials.addAll(row(choices, Task.WORDCOUNT, 200, Tool.HADOOP, Tool.PLUGIN, Tool.RINGSORT, Tool.COPY));
        trials.addAll(row(choices, Task.TERASORT, 1000, Tool.HADOOP, Tool.RINGSORT, Tool.COPY));
        return trials;
    }

    private static List<Trial> row(Choices choices, Task task, int megabytes, Tool... tools) {
        List<Trial> trials = new ArrayList<>();
        for (Tool tool : tools) {
            boolean quick = tool == Tool.RINGSORT || tool == Tool.SORTER || tool == Tool.COPY;
            int warmups = tool == Tool.RINGSORT ? 1 : 0; // the launcher's first run writes its class archive
            trials.add(Trial.of(Table.PROCESS, Trial.labelOf(task), Trial.labelOf(tool), ProcessBench.class)
                    .with("task", task)
                    .with("tool", tool)
                    .with("megabytes", choices.scaled(megabytes))
                    .with(choices.settings(100, SORT_FACTOR))
                    .repeated(warmups, quick ? 7 : 3));
        }
        return trials;
    }
}
