package io.ringsort.bench.suite;

import static io.ringsort.bench.process.Tool.COPY;
import static io.ringsort.bench.process.Tool.DUCKDB;
import static io.ringsort.bench.process.Tool.DUCKDB_COMMAND;
import static io.ringsort.bench.process.Tool.DUCKDB_DEFAULTS;
import static io.ringsort.bench.process.Tool.EMPTY_PROGRAM;
import static io.ringsort.bench.process.Tool.GNU_SORT;
import static io.ringsort.bench.process.Tool.GNU_SORT_DEFAULTS;
import static io.ringsort.bench.process.Tool.HADOOP;
import static io.ringsort.bench.process.Tool.JAVA_MERGE_SORT;
import static io.ringsort.bench.process.Tool.MANUAL;
import static io.ringsort.bench.process.Tool.MILLER;
import static io.ringsort.bench.process.Tool.PLUGIN;
import static io.ringsort.bench.process.Tool.PLUGIN_BUFFERED;
import static io.ringsort.bench.process.Tool.RINGSORT;
import static io.ringsort.bench.process.Tool.SORTER;

import io.ringsort.bench.process.FrameworkJobs;
import io.ringsort.bench.process.ProcessBench;
import io.ringsort.bench.process.Task;
import io.ringsort.bench.process.Tool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The trials of {@link ProcessBench}. */
final class ProcessTrials {
    /** Every tool that has the setting gets Ringsort's default, which spares Hadoop merge passes too. */
    private static final int SORT_FACTOR = 64;

    private static final int MANY_THREADS = 16;

    private final Choices choices;
    private final List<Trial> trials = new ArrayList<>();

    private ProcessTrials(Choices choices) {
        this.choices = choices;
    }

    static List<Trial> all(Choices choices) {
        ProcessTrials all = new ProcessTrials(choices);
        all.add(
                Table.PROCESS,
                Task.SORT,
                1000,
                GNU_SORT,
                GNU_SORT_DEFAULTS,
                DUCKDB,
                DUCKDB_DEFAULTS,
                DUCKDB_COMMAND,
                RINGSORT,
                COPY);
        all.add(Table.PROCESS, Task.KEYED_SORT, 340, GNU_SORT, RINGSORT);
        all.add(Table.PROCESS, Task.NUMERIC_SORT, 340, GNU_SORT, RINGSORT);
        all.add(Table.PROCESS, Task.LIBRARY_SORT, 300, JAVA_MERGE_SORT, SORTER);
        all.add(
                Table.PROCESS,
                Task.WORDCOUNT,
                200,
                HADOOP,
                PLUGIN,
                DUCKDB,
                DUCKDB_DEFAULTS,
                DUCKDB_COMMAND,
                RINGSORT,
                MANUAL);
        all.add(Table.PROCESS, Task.TERASORT, 1000, HADOOP, RINGSORT);
        all.add(Table.PROCESS, Task.SEQUENCE_SORT, 1000, HADOOP, RINGSORT);
        return all.trials;
    }

    static List<Trial> everyday(Choices choices) {
        ProcessTrials all = new ProcessTrials(choices);
        all.add(Table.EVERYDAY, Task.CSV_SORT, 340, DUCKDB, DUCKDB_DEFAULTS, DUCKDB_COMMAND, RINGSORT);
        all.add(Table.EVERYDAY, Task.COUNT, 200, GNU_SORT, RINGSORT);
        all.add(Table.EVERYDAY, Task.SHORT_SORT, 100, GNU_SORT, GNU_SORT_DEFAULTS, RINGSORT);
        all.add(Table.START, Task.TEN_LINES, 1, GNU_SORT, EMPTY_PROGRAM, RINGSORT);
        return all.trials;
    }

    static List<Trial> tables(Choices choices) {
        ProcessTrials all = new ProcessTrials(choices);
        all.add(Table.TABLES, Task.GROUP_BY_CUSTOMER, 340, DUCKDB, DUCKDB_DEFAULTS, DUCKDB_COMMAND, RINGSORT, MILLER);
        for (Task task : List.of(Task.UNIQUE_BY, Task.GROUP_BY_ID, Task.JOIN, Task.DIFF)) {
            all.add(Table.TABLES, task, 340, DUCKDB, DUCKDB_DEFAULTS, DUCKDB_COMMAND, RINGSORT);
        }
        for (Task task : List.of(Task.GROUP_BY_ID, Task.JOIN)) {
            all.trials.add(all.trial(Table.TABLES, Trial.labelOf(task) + "-x10", task, 3400, RINGSORT)
                    .repeated(0, 1));
        }
        return all.trials;
    }

    static List<Trial> jobs(Choices choices) {
        ProcessTrials all = new ProcessTrials(choices);
        if (FrameworkJobs.areAvailable()) {
            all.add(Table.JOB, Task.PIG_GROUP, 100, HADOOP, PLUGIN);
            all.add(Table.JOB, Task.PIG_ORDER, 100, HADOOP, PLUGIN);
            all.add(Table.JOB, Task.STREAMING, 100, HADOOP, PLUGIN);
        }
        all.add(Table.JOB, Task.TERASORT, 500, HADOOP, PLUGIN, PLUGIN_BUFFERED);
        return all.trials;
    }

    static List<Trial> busiest(Choices choices) {
        ProcessTrials all = new ProcessTrials(choices);
        all.add(Table.BUSIEST, Task.SORT, 1000, RINGSORT);
        all.add(Table.BUSIEST, Task.KEYED_SORT, 340, RINGSORT);
        all.add(Table.BUSIEST, Task.PIPED_SORT, 1000, RINGSORT);
        return all.trials.stream()
                .map(trial -> trial.with("threads", MANY_THREADS)
                        .with("watched", true)
                        .repeated(1, 1))
                .toList();
    }

    static List<Trial> growth(Choices choices) {
        ProcessTrials all = new ProcessTrials(choices);
        for (Tool tool : List.of(COPY, RINGSORT)) {
            all.trials.add(all.trial(Table.GROWTH, "x1", Task.SORT, 1000, tool));
        }
        for (Tool tool : List.of(COPY, RINGSORT)) {
            all.trials.add(
                    all.trial(Table.GROWTH, "x10", Task.SORT, 10_000, tool).repeated(0, 1));
        }
        return all.trials;
    }

    private void add(Table table, Task task, int megabytes, Tool... tools) {
        for (Tool tool : tools) {
            if (isInstalled(tool)) {
                trials.add(trial(table, Trial.labelOf(task), task, megabytes, tool));
            }
        }
    }

    /** The build downloads every peer but these. */
    private static boolean isInstalled(Tool tool) {
        return switch (tool) {
            case DUCKDB_COMMAND -> isOnPath("duckdb");
            case MILLER -> isOnPath("mlr");
            default -> true;
        };
    }

    private static boolean isOnPath(String command) {
        return Stream.of(System.getenv("PATH").split(":"))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, command)));
    }

    private Trial trial(Table table, String row, Task task, int megabytes, Tool tool) {
        boolean launcher = tool == RINGSORT; // its first run writes its class archive
        int iterations = switch (task) {
            case TEN_LINES -> 30;
            case SHORT_SORT -> 10;
            default -> 1;
        };
        return Trial.of(table, row, Trial.labelOf(tool), ProcessBench.class)
                .with("task", task)
                .with("tool", tool)
                .with("megabytes", choices.scaled(megabytes))
                .with(choices.settings(100, SORT_FACTOR))
                .repeated(launcher ? 1 : 0, iterations);
    }
}
