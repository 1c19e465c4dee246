package io.ringsort.bench.report;

import io.ringsort.bench.measure.Figure;
import io.ringsort.bench.suite.Group;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A speed or size that Ringsort is held to, and how one group's results bear on it. */
record Target(String work, String goal, Group group, Function<GroupResults, Optional<Outcome>> judge) {
    static final int MAX_GROWTH = 12;

    record Outcome(String measured, boolean met) {}

    static Target within(String work, String row, String ours, double atMost, String peer) {
        return within(work, Group.LIBRARY, row, ours, atMost, peer);
    }

    static Target within(String work, Group group, String row, String ours, double atMost, String peer) {
        return new Target(
                work,
                "at most " + atMost + " times the time of " + Texts.side(peer),
                group,
                results -> timeRatio(results, row + "/" + ours, row + "/" + peer)
                        .map(ratio -> new Outcome(ratio.toString(), ratio.mean() <= atMost)));
    }

    static Target asPredicted(String door) {
        return new Target(
                "advice to the " + door + ", followed",
                "0.75 to 1.25 times the predicted time",
                Group.ADVICE,
                results -> results.find("advice/" + door + "/advised").map(followed -> {
                    double ratio = followed.seconds().mean()
                            / followed.figure(Figure.PREDICTED).orElseThrow();
                    return new Outcome(String.format(Locale.ROOT, "%.2f", ratio), Math.abs(ratio - 1) <= 0.25);
                }));
    }

    static Target collector(String workload, double atLeast) {
        return faster(workload + ", plugin", Group.HADOOP, "collector/" + workload, "plugin", atLeast, "hadoop");
    }

    static Target process(String work, String row, String ours, double atLeast, String peer) {
        return faster(work, Group.PROCESSES, "process/" + row, ours, atLeast, peer);
    }

    static Target faster(String work, Group group, String row, String ours, double atLeast, String peer) {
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

    static Target growth(String work, Group group, String smallRow, String largeRow) {
        String goal = "at most " + MAX_GROWTH + " times the time";
        return new Target(
                work,
                goal,
                group,
                results -> timeRatio(results, largeRow + "/plugin", smallRow + "/plugin")
                        .map(ratio -> new Outcome(ratio.toString(), ratio.mean() <= MAX_GROWTH)));
    }

    static Target under(String work, Group group, String id, Figure figure, int limit) {
        return new Target(
                work,
                "under " + limit + " " + figure.unit(),
                group,
                results -> results.find(id)
                        .map(measurement -> new Outcome(
                                measurement.format(figure),
                                measurement.figure(figure).orElseThrow() < limit)));
    }

    static Target busiest(String work, String row, int percent) {
        return under(
                work + ", the busiest of 16 threads",
                Group.CORES,
                "busiest/" + row + "/ringsort",
                Figure.BUSIEST_THREAD,
                percent);
    }

    static Optional<Outcome> growthBesideCopy(GroupResults results) {
        return timeRatio(results, "growth/x10/ringsort", "growth/x1/ringsort")
                .flatMap(ours -> timeRatio(results, "growth/x10/copy", "growth/x1/copy")
                        .map(copy -> new Outcome(
                                ours + "; the copy " + copy, ours.mean() <= Math.max(MAX_GROWTH, 1.2 * copy.mean()))));
    }

    /** @param table the start of the ids that count */
    static Target neverSlower(String work, Group group, String table, String peer, String ours) {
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
