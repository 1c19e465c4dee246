package io.ringsort.bench.suite;

import io.ringsort.bench.data.Workload;
import io.ringsort.bench.stage.Order;
import io.ringsort.bench.stage.ReadBench;
import io.ringsort.bench.stage.Stage;
import io.ringsort.bench.stage.StageBench;
import java.util.ArrayList;
import java.util.List;

/** The trials of single stages. */
final class StageTrials {
    private static final int RECORDS = 1_000_000;
    private static final int WARMUPS = 3;
    private static final int ITERATIONS = 5;

    private StageTrials() {}

    static List<Trial> all(Choices choices) {
        List<Trial> trials = new ArrayList<>();
        for (Workload workload : List.of(Workload.TERA, Workload.LONGS)) {
            for (Stage stage : List.of(Stage.COLLECT, Stage.SORT, Stage.GATHER)) {
                trials.add(trial(choices, Table.STAGE, workload.label(), Trial.labelOf(stage), stage, workload));
            }
        }
        for (Stage stage : List.of(Stage.SORT_AND_SPILL, Stage.MERGE)) {
            String row = stage == Stage.MERGE ? "read-back" : Trial.labelOf(stage);
            for (boolean lz4 : List.of(false, true)) {
                trials.add(trial(choices, Table.SPILL, row, lz4 ? "lz4" : "plain", stage, Workload.TERA)
                        .with("lz4", lz4));
            }
        }
        for (boolean mapped : List.of(false, true)) {
            trials.add(Trial.of(Table.READ, "file", mapped ? "mapped" : "channel", ReadBench.class)
                    .with("mapped", mapped)
                    .with("megabytes", choices.scaled(400))
                    .repeated(WARMUPS, ITERATIONS));
        }
        for (int runs : List.of(2, 4, 16, 64)) {
            trials.add(trial(choices, Table.MERGE, Integer.toString(runs), "merge", Stage.MERGE, Workload.TERA)
                    .with("runs", runs));
        }
        for (Order order : List.of(Order.DECODING, Order.RAW_COMPARATOR, Order.SORT_KEY, Order.BUILT_IN)) {
            trials.add(trial(choices, Table.COMPARATOR, "longs", Trial.labelOf(order), Stage.SORT, Workload.LONGS)
                    .with("order", order));
        }
        return trials;
    }

    /** A stage is alone only on one thread, in a buffer that holds all records, so the user cannot set those. */
    private static Trial trial(Choices choices, Table table, String row, String side, Stage stage, Workload workload) {
        return Trial.of(table, row, side, StageBench.class)
                .with("stage", stage)
                .with("workload", workload)
                .with("records", choices.scaled(RECORDS))
                .with("seed", choices.seed())
                .with("sortmb", 1 + choices.scaled(256))
                .with("factor", 64)
                .with("threads", 1)
                .repeated(WARMUPS, ITERATIONS);
    }
}
