package io.ringsort.bench.report;

import static io.ringsort.bench.report.Target.MAX_GROWTH;
import static io.ringsort.bench.report.Target.asPredicted;
import static io.ringsort.bench.report.Target.busiest;
import static io.ringsort.bench.report.Target.collector;
import static io.ringsort.bench.report.Target.faster;
import static io.ringsort.bench.report.Target.growth;
import static io.ringsort.bench.report.Target.neverSlower;
import static io.ringsort.bench.report.Target.process;
import static io.ringsort.bench.report.Target.under;
import static io.ringsort.bench.report.Target.within;

import io.ringsort.bench.data.Workload;
import io.ringsort.bench.measure.Figure;
import io.ringsort.bench.suite.Group;
import io.ringsort.bench.suite.Table;
import java.util.ArrayList;
import java.util.List;

/** All that Ringsort is held to, in the order of the report. */
final class Targets {
    private Targets() {}

    private static List<Target> ofTheEngine() {
        return List.of(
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
                process("the manual's word count, under `ringsort run`", "wordcount", "manual-run", 0.8, "ringsort"),
                process("the same under plain `java`", "wordcount", "manual", 0.8, "ringsort"),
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
                        "ringsort"));
    }

    static List<Target> all() {
        List<Target> targets = new ArrayList<>(ofTheEngine());
        for (String workload : List.of("tera", "words", "longs")) {
            String row = "collector/" + workload;
            targets.add(faster(workload + ", raw API", Group.HADOOP, row, "raw", 5, "hadoop"));
            targets.add(under(workload + ", raw API, allocated", Group.HADOOP, row + "/raw", Figure.ALLOCATION, 1));
        }
        for (String job : List.of("pig-group", "pig-order", "streaming")) {
            targets.add(faster(job + ", the whole job", Group.JOBS, "job/" + job, "plugin", 1, "hadoop"));
        }
        targets.addAll(ofTheCommand());
        targets.addAll(ofTheLibrary());
        for (String door : List.of("sorter", "command", "job", "plugin")) {
            targets.add(asPredicted(door));
        }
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

    private static List<Target> ofTheCommand() {
        return List.of(
                faster("`sort --csv`", Group.COMMAND, "everyday/csv-sort", "ringsort", 2, "duckdb"),
                under(
                        "`sort --csv`, peak resident",
                        Group.COMMAND,
                        "everyday/csv-sort/ringsort",
                        Figure.PEAK_RESIDENT,
                        300),
                faster("`sort --count`", Group.COMMAND, "everyday/count", "ringsort", 8, "gnu-sort"),
                faster("`sort` of 100 MB", Group.COMMAND, "everyday/short-sort", "ringsort", 1.3, "gnu-sort"),
                within("`sort` of ten lines", Group.COMMAND, "start/ten-lines", "ringsort", 3, "empty-program"));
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
}
