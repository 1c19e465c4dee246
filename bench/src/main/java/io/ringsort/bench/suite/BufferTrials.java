package io.ringsort.bench.suite;

import io.ringsort.bench.buffer.BufferBench;
import io.ringsort.bench.buffer.FrameworkKeys;
import io.ringsort.bench.buffer.Side;
import io.ringsort.bench.data.Workload;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The trials of {@link BufferBench}. Hadoop's side is slow and steady and ours quick and more easily disturbed, so
 * Hadoop's gets fewer iterations.
 */
final class BufferTrials {
    private static final int HADOOP_FACTOR = 10;
    private static final int RINGSORT_FACTOR = 64;
    private static final int MAX_WARMUPS = 25;
    private static final List<Side> COLLECTORS = List.of(Side.HADOOP, Side.PLUGIN);

    private BufferTrials() {}

    static List<Trial> againstHadoop(Choices choices) {
        List<Trial> trials = new ArrayList<>();
        List<Workload> workloads = Stream.concat(Workload.STANDARD.stream(), Workload.FRAMEWORKS.stream())
                .filter(workload -> FrameworkKeys.areAvailable(workload.key()))
                .toList();
        for (Workload workload : workloads) {
            boolean raw = List.of(Workload.TERA, Workload.WORDS, Workload.LONGS).contains(workload);
            for (Side side : raw ? List.of(Side.HADOOP, Side.PLUGIN, Side.RAW) : COLLECTORS) {
                trials.add(trial(Table.COLLECTOR, workload.label(), side, workload)
                        .with("records", choices.scaled(standardRecords(workload)))
                        .with(choices.settings(100, HADOOP_FACTOR)));
            }
        }
        return trials;
    }

    private static int standardRecords(Workload workload) {
        return switch (workload) {
            case TERA, URLS, HIVE, HBASE -> 4_000_000;
            case WORDS, WORDS_COMBINE -> 15_000_000;
            case LONGS -> 12_000_000;
            case CUSTOM_RAW -> 6_000_000;
            case CUSTOM_OBJECT, KEY_FIELDS, AVRO -> 3_000_000;
            default -> throw new IllegalArgumentException(workload + " is not a standard workload");
        };
    }

    /** Ringsort chooses {@code Unsafe} on a new JDK only where it is allowed by name. */
    static List<Trial> backEnds(Choices choices, Path newJdk) {
        List<Trial> trials = new ArrayList<>();
        for (Workload workload : List.of(Workload.TERA, Workload.LONGS)) {
            for (String backEnd : List.of("unsafe", "foreign")) {
                trials.add(Trial.of(Table.BACKEND, workload.label(), backEnd, BufferBench.class)
                        .with("side", Side.RAW)
                        .with("workload", workload)
                        .with("records", choices.scaled(standardRecords(workload)))
                        .with(choices.settings(100, RINGSORT_FACTOR))
                        .on(newJdk, "--sun-misc-unsafe-memory-access=" + (backEnd.equals("unsafe") ? "allow" : "warn"))
                        .repeated(4, 12));
            }
        }
        return trials;
    }

    static List<Trial> againstHeap(Choices choices) {
        List<Trial> trials = new ArrayList<>();
        for (Workload workload : List.of(Workload.TERA, Workload.LONGS)) {
            for (Side side : List.of(Side.OBJECTS, Side.HEAP_RING, Side.NATIVE_RING, Side.RAW)) {
                Trial trial = trial(Table.MEMORY, workload.label(), side, workload)
                        .with("records", choices.scaled(standardRecords(workload) / 2))
                        .repeated(3, 5);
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
        trials.addAll(sweep(choices, Table.SORTMB, COLLECTORS, List.of(1, 10, 100)));
        trials.addAll(sweep(choices, Table.SPILLPER, COLLECTORS, List.of(0.3, 0.8, 1.0)));
        trials.addAll(sweep(choices, Table.FACTOR, COLLECTORS, List.of(2, 10, 64)));
        trials.addAll(sweep(choices, Table.THREADS, List.of(Side.PLUGIN), List.of(1, 2, 4)));
        trials.addAll(sweep(choices, Table.PARTITIONS, COLLECTORS, List.of(1, 64, 1024)));

        return trials;
    }

    /** A sweep's table is named after the parameter that it varies. */
    private static List<Trial> sweep(Choices choices, Table table, List<Side> sides, List<? extends Number> values) {
        List<Trial> trials = new ArrayList<>();
        for (Number value : values) {
            for (Side side : sides) {
                trials.add(sized(choices, table, value.toString(), side, Workload.TERA, 40)
                        .with(choices.settings(4, HADOOP_FACTOR))
                        .with(table.label(), value));
            }
        }
        return trials;
    }

    static List<Trial> shapes(Choices choices) {
        List<Trial> trials = new ArrayList<>();
        for (Workload shape : Workload.SHAPES) {
            for (Side side : COLLECTORS) {
                trials.add(sized(choices, Table.SHAPE, shape.label(), side, shape, 100)
                        .with(choices.settings(4, RINGSORT_FACTOR)));
            }
        }
        return trials;
    }

    /** The smaller the input, the more iterations pass before the JIT has compiled either side. */
    private static Trial sized(Choices choices, Table table, String row, Side side, Workload workload, int megabytes) {
        int records = megabytes * (workload == Workload.PREFIX ? 1000 : 10_000);
        int warmups = Math.min(MAX_WARMUPS, 1 + (side == Side.HADOOP ? 60 : 300) / megabytes);
        int iterations = side == Side.HADOOP ? 2 : 5;
        return trial(table, row, side, workload)
                .with("records", choices.scaled(records))
                .repeated(warmups, iterations);
    }

    private static Trial trial(Table table, String row, Side side, Workload workload) {
        Trial trial = Trial.of(table, row, Trial.labelOf(side), BufferBench.class)
                .with("side", side)
                .with("workload", workload);
        return side == Side.HADOOP ? trial.repeated(1, 2) : trial.repeated(3, 8);
    }
}
