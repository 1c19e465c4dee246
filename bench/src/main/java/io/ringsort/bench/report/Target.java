package io.ringsort.bench.report;

import io.ringsort.bench.data.Workload;
import io.ringsort.bench.measure.Figure;
import io.ringsort.bench.suite.Group;
import io.ringsort.bench.suite.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A speed or size that Ringsort is held to, and how one group's results bear on it. */
record Target(String work, String goal, Group group, Function<GroupResults, Optional<Outcome>> judge) {
    private static final int MAX_GROWTH = 12;

    record Outcome(String measured, boolean met) {}

    static List<Target> all() {
        List<Target> targets = new ArrayList<>(List.of(
                collector("tera", 12),
                collector("words", 18),
                collector("words-combine", 14),
                collector("urls", 10),
                collector("longs", 22),
                collector("custom-raw", 12),
                collector("custom-object", 15),
                collector("hive", 8),
                collector("hbase", 8),
                collector("key-fields", 15),
                collector("avro", 3),
                process("`sort`", "sort", "ringsort", 4.5, "gnu-sort"),
                process("`sort`", "sort", "ringsort", 1.4, "release"),
                process("`sort`", "sort", "ringsort", 2, "duckdb"),
                under("`sort`, peak resident", Group.PROCESSES, "process/sort/ringsort", Figure.PEAK_RESIDENT, 300),
                process("`sort -t, -k2,2 -k1,1nr`", "keyed-sort", "ringsort", 5, "gnu-sort"),
                process("`sort -n`", "numeric-sort", "ringsort", 5, "gnu-sort"),
                process("`wordcount`", "wordcount", "ringsort", 15, "hadoop"),
                process("`wordcount`", "wordcount", "ringsort", 1, "duckdb"),
                process("the manual's word count", "wordcount", "manual", 0.8, "ringsort"),
                process("`wordcount`, 20 M words of 5 M", "overflow", "ringsort", 1, "release"),
                process("`terasort`", "terasort", "ringsort", 12, "hadoop"),
                process("Hadoop's WordCount with the plugin", "wordcount", "plugin", 2.6, "hadoop"),
                faster(
                        "tera, one partition, two threads",
                        Group.CORES,
                        "speedup/tera",
                        "two-threads",
                        1.7,
                        "one-thread"),
                faster(
                        "longs, one partition, two threads",
                        Group.CORES,
                        "speedup/longs",
                        "two-threads",
                        1.7,
                        "one-thread"),
                busiest("`sort`", "sort", 15),
                busiest("`sort -t, -k2,2 -k1,1nr`", "keyed-sort", 15),
                busiest("`sort` between pipes", "piped-sort", 30),
                new Target(
                        "`sort`, 1 GB to 10 GB",
                        "at most " + MAX_GROWTH + " times the time, or 1.2 times a copy's growth",
                        Group.GROWTH,
                        Target::growthBesideCopy),
                neverSlower(
                        "`sort`, the worst awkward input",
                        Group.PROCESSES,
                        Table.LINES.label(),
                        "release",
                        "ringsort")));
        for (String workload : List.of("tera", "words", "longs")) {
            String row = "collector/" + workload;
            targets.add(faster(workload + ", raw API", Group.HADOOP, row, "raw", 5, "hadoop"));
            targets.add(under(workload + ", raw API, allocated", Group.HADOOP, row + "/raw", Figure.ALLOCATION, 1));
        }
        for (String job : List.of("pig-group", "pig-order", "streaming")) {
            targets.add(faster(job + ", the whole job", Group.JOBS, "job/" + job, "plugin", 1, "hadoop"));
        }
        targets.addAll(ofTheLibrary());
        targets.add(growth("tera, x1 to x10", Group.SWEEPS, "size/x1", "size/x10"));
        targets.add(growth("tera, x10 to x100", Group.SWEEPS, "size/x10", "size/x100"));
        for (Workload shape : Workload.SHAPES) {
            String row = "shape/" + shape.label();
            targets.add(growth(shape.label() + ", x1 to x10", Group.SHAPES, row + "-x1", row + "-x10"));
        }
        targets.add(neverSlower("the worst point of any sweep", Group.SWEEPS, "", "hadoop", "plugin"));
        targets.add(neverSlower("the worst awkward input", Group.SHAPES, "", "hadoop", "plugin"));
        return targets;
    }

    private static List<Target> ofTheLibrary() {
        return List.of(
                faster("records, by named components", Group.LIBRARY, "objects/all", "named", 3, "list"),
                faster("records, by a `SortOrder`", Group.LIBRARY, "objects/all", "sort-order", 3, "list"),
                faster("records, by a `Comparator`", Group.LIBRARY, "objects/all", "comparator", 1.6, "list"),
                within("the first 100, by named components", "objects/first-100", "named", 1.5, "priority-queue"),
                within("the first 100, by a `SortOrder`", "objects/first-100", "sort-order", 1.5, "priority-queue"),
                within("10,000 sorts of 100 records", "objects/small", "named", 2.5, "list"),
                within("a combiner on keys that never repeat", "fold/unique", "combiner", 1.1, "no-combiner"),
                within("tera, on `java.lang.foreign`", "backend/tera", "foreign", 1.1, "unsafe"),
                within("longs, on `java.lang.foreign`", "backend/longs", "foreign", 1.1, "unsafe"),
                under(
                        "50 sorts in a pool, peak resident",
                        Group.LIBRARY,
                        "server/platform/pool",
                        Figure.PEAK_RESIDENT,
                        600),
                under("the same on virtual threads", Group.LIBRARY, "server/virtual/pool", Figure.PEAK_RESIDENT, 600));
    }

    private static Target within(String work, String row, String ours, double atMost, String peer) {
        return new Target(
                work,
                "at most " + atMost + " times the time of " + Texts.side(peer),
                Group.LIBRARY,
                results -> timeRatio(results, row + "/" + ours, row + "/" + peer)
                        .map(ratio -> new Outcome(ratio.toString(), ratio.mean() <= atMost)));
    }

    private static Target collector(String workload, double atLeast) {
        return faster(workload + ", plugin", Group.HADOOP, "collector/" + workload, "plugin", atLeast, "hadoop");
    }

    private static Target process(String work, String row, String ours, double atLeast, String peer) {
        return faster(work, Group.PROCESSES, "process/" + row, ours, atLeast, peer);
    }

    private static Target faster(String work, Group group, String row, String ours, double atLeast, String peer) {
        String times = atLeast == 1
                ? ""
                : BigDecimal.valueOf(atLeast).stripTrailingZeros().toPlainString() + " times ";
        String goal = "at least " + times + "as fast as " + Texts.side(peer);
        return new Target(
                work,
                goal,
                group,
                results -> timeRatio(results, row + "/" + peer, row + "/" + ours)
                        .map(ratio -> new Outcome(ratio.toString(), ratio.mean() >= atLeast)));
    }

    private static Target growth(String work, Group group, String smallRow, String largeRow) {
        String goal = "at most " + MAX_GROWTH + " times the time";
        return new Target(
                work,
                goal,
                group,
                results -> timeRatio(results, largeRow + "/plugin", smallRow + "/plugin")
                        .map(ratio -> new Outcome(ratio.toString(), ratio.mean() <= MAX_GROWTH)));
    }

    private static Target under(String work, Group group, String id, Figure figure, int limit) {
        return new Target(
                work,
                "under " + limit + " " + figure.unit(),
                group,
                results -> results.find(id)
                        .map(measurement -> new Outcome(
                                measurement.format(figure),
                                measurement.figure(figure).orElseThrow() < limit)));
    }

    private static Target busiest(String work, String row, int percent) {
        return under(
                work + ", the busiest of 16 threads",
                Group.CORES,
                "busiest/" + row + "/ringsort",
                Figure.BUSIEST_THREAD,
                percent);
    }

    private static Optional<Outcome> growthBesideCopy(GroupResults results) {
        return timeRatio(results, "growth/x10/ringsort", "growth/x1/ringsort")
                .flatMap(ours -> timeRatio(results, "growth/x10/copy", "growth/x1/copy")
                        .map(copy -> new Outcome(
                                ours + "; the copy " + copy, ours.mean() <= Math.max(MAX_GROWTH, 1.2 * copy.mean()))));
    }

    /** @param table the start of the ids that count */
    private static Target neverSlower(String work, Group group, String table, String peer, String ours) {
        return new Target(
                work,
                "at least as fast as " + Texts.side(peer),
                group,
                results -> worstSpeedUp(results, table, peer, ours));
    }

    private static Optional<Outcome> worstSpeedUp(GroupResults results, String table, String peer, String ours) {
        return results.measurements().stream()
                .filter(measurement -> measurement.id().side().equals(peer))
                .map(slow -> slow.id().table().label() + "/" + slow.id().row())
                .filter(row -> row.startsWith(table))
                .flatMap(row ->
                        timeRatio(results, row + "/" + peer, row + "/" + ours)
                                .map(ratio -> Map.entry(row, ratio))
                                .stream())
                .min(Comparator.comparingDouble(point -> point.getValue().mean()))
                .map(worst -> new Outcome(
                        worst.getValue() + " at " + worst.getKey(),
                        worst.getValue().mean() >= 1));
    }

    private static Optional<Estimate> timeRatio(GroupResults results, String dividend, String divisor) {
        return results.find(dividend).flatMap(slow -> results.find(divisor).map(quick -> quick.speedUpOver(slow)));
    }
}
