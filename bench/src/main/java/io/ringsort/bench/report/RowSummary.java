package io.ringsort.bench.report;

import static io.ringsort.bench.report.Samples.format;

import io.ringsort.bench.measure.Figure;
import java.io.PrintWriter;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The sides of one row, as a terminal shows them. */
public final class RowSummary {
    private RowSummary() {}

    /** Compares each side with the peers before it, and with itself on other commits. */
    public static void print(List<Measurement> row, PrintWriter out) {
        for (int i = 0; i < row.size(); i++) {
            Measurement side = row.get(i);
            Samples seconds = side.seconds();
            out.printf(
                    "%-44s best %s s, median %s s, n=%d%n",
                    side.id(), format(seconds.least()), format(seconds.median()), seconds.count());
            out.println("   " + details(side));
            for (Measurement rival : row.subList(0, i)) {
                if (rival.id().isPeer() || rival.id().isCommitOf(side.id())) {
                    out.println("    " + comparison(side, rival));
                }
            }
        }
    }

    private static String details(Measurement side) {
        Set<Figure> figures = EnumSet.of(Figure.USER_TIME, Figure.SYSTEM_TIME, Figure.PEAK_RESIDENT);
        figures.addAll(side.id().table().figures());
        StringBuilder line = new StringBuilder();
        figures.forEach(figure ->
                side.figure(figure).ifPresent(value -> line.append(' ').append(figure.describe(value))));
        side.settings()
                .forEach((name, value) ->
                        line.append(' ').append(name).append('=').append(value));
        return line.toString();
    }

    private static String comparison(Measurement side, Measurement rival) {
        String speed = "%s times as fast as %s by the best times, %s by the medians"
                .formatted(
                        format(rival.seconds().least() / side.seconds().least()),
                        rival.id().side(),
                        format(side.speedUpOver(rival)));
        double rivalsUserTime = rival.figure(Figure.USER_TIME).orElseThrow();
        return rivalsUserTime == 0 // less than a tick of the clock
                ? speed
                : speed + ", with " + format(side.figure(Figure.USER_TIME).orElseThrow() / rivalsUserTime)
                        + " of its user time";
    }
}
