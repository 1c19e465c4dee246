package io.ringsort.bench.suite;

import io.ringsort.bench.buffer.BufferBench;
import io.ringsort.bench.buffer.Side;
import io.ringsort.bench.data.Workload;
import java.util.ArrayList;
import java.util.List;

/**
 * The trials of {@link BufferBench}. Hadoop's side is slow and steady and ours quick and more easily disturbed, so
 * Hadoop's gets fewer iterations. Sizes and counts keep the whole suite to about twenty minutes on two cores.
 */
final class BufferTrials {
    private static final int HADOOP_FACTOR = 10;
    private static final int RINGSORT_FACTOR = 64;
    private static final List<Side> COLLECTORS = List.of(Side.HADOOP, Side.PLUGIN);

    private BufferTrials() {}

    static List<Trial> againstHadoop(Choices choices) {
        List<Trial> trials = new ArrayList<>();
        for (Workload workload : Workload.STANDARD) {
            boolean raw = List.of(Workload.TERA, Workload.WORDS, Workload.LONGS).contains(workload);
            for (Side side : raw ? List.of(Side.HADOOP, Side.PLUGIN, Side.RAW) : COLLECTORS) {
                trials.add(trial(Table.COLLECTOR, workload.label(), side, workload)
                        .with("records", choices.scaled(workload.standardCount()))
                        .with(choices.settings(100, HADOOP_FACTOR)));
            }
        }
        return trials;
    }

    static List<Trial> againstHeap(Choices choices) {
        List<Trial> trials = new ArrayList<>();
        for (Workload workload : List.of(Workload.TERA, Workload.LONGS)) {
            for (Side side : List.of(Side.OBJECTS, Side.HEAP_RADIX, Side.RAW_IN_MEMORY, Side.RAW)) {
                Trial trial = trial(Table.MEMORY, workload.label(), side, workload)
                        .with("records", choices.scaled(workload.standardCount() / 2))
                        .repeated(2, 3);
                trials.add(
                        side == Side.RAW
                                ? trial.with(choices.settings(100, RINGSORT_FACTOR))
                                : trial.with(choices.settings(512, RINGSORT_FACTOR))
                                        .with("threads", 1));
            }
        }
        return trials;
    }

    static List<Trial> sweeps(Choices choices) {
        List<Trial> trials = new ArrayList<>();
        trials.addAll(sweep(choices, Table.SORTMB, COLLECTORS, List.of(1, 4, 16, 100)));
        trials.addAll(sweep(choices, Table.SPILLPER, COLLECTORS, List.of(0.3, 0.8, 1.0)));
        trials.addAll(sweep(choices, Table.FACTOR, COLLECTORS, List.of(2, 10, 64)));
        trials.addAll(sweep(choices, Table.THREADS, List.of(Side.PLUGIN), List.of(1, 2, 4)));
        trials.addAll(sweep(choices, Table.PARTITIONS, COLLECTORS, List.of(1, 64, 1024)));
        for (int times : List.of(1, 10, 100)) {
            trials.addAll(grown(choices, Table.SIZE, "x" + times, Workload.TERA, 25_000 * times, 2));
        }
        return trials;
    }

    /** A sweep's table is named after the parameter that it varies. */
    private static List<Trial> sweep(Choices choices, Table table, List<Side> sides, List<? extends Number> values) {
        List<Trial> trials = new ArrayList<>();
        for (Number value : values) {
            for (Side side : sides) {
                trials.add(small(trial(table, value.toString(), side, Workload.TERA))
                        .with("records", choices.scaled(500_000))
                        .with(choices.settings(4, HADOOP_FACTOR))
                        .with(table.label(), value));
            }
        }
        return trials;
    }

    static List<Trial> shapes(Choices choices) {
        List<Trial> trials = new ArrayList<>();
        for (Workload shape : Workload.SHAPES) {
            for (int times : List.of(1, 10)) {
                int records = shape.standardCount() / 10 * times;
                trials.addAll(grown(choices, Table.SHAPE, shape.label() + "-x" + times, shape, records, 4));
            }
        }
        return trials;
    }

    private static List<Trial> grown(
            Choices choices, Table table, String row, Workload workload, int records, int sortMb) {
        return COLLECTORS.stream()
                .map(side -> small(trial(table, row, side, workload))
                        .with("records", choices.scaled(records))
                        .with(choices.settings(sortMb, RINGSORT_FACTOR)))
                .toList();
    }

    /** A small input needs more iterations before the JIT has compiled its path. */
    private static Trial small(Trial trial) {
        return trial.id().side().equals(Trial.labelOf(Side.HADOOP)) ? trial : trial.repeated(5, 5);
    }

    private static Trial trial(Table table, String row, Side side, Workload workload) {
        Trial trial = Trial.of(table, row, Trial.labelOf(side), BufferBench.class)
                .with("side", side)
                .with("workload", workload);
        return side == Side.HADOOP ? trial.repeated(1, 2) : trial.repeated(2, 5);
    }
}
