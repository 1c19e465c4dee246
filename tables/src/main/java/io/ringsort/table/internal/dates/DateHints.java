package io.ringsort.table.internal.dates;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says what to do about a cell that was not read as a date. It names every pattern that fits, and chooses none. */
public final class DateHints {
    /** With {@code ?} for the cell's own separator. */
    private static final List<String> DAYS =
            List.of("d?M?yyyy", "M?d?yyyy", "d?M?yy", "M?d?yy", "yy?M?d", "MMM?d", "d?MMM");

    private static final List<String> TIMES = List.of("H:mm[:ss]", "h:mm[:ss] a", "H:mm[:ss] z", "h:mm[:ss] a z");

    private static final List<String> OTHERS =
            List.of("M?yyyy", "MMM?yy", "QQQ?yyyy", "yyyy?QQQ", "yyyyQQQ", "yyyyMM", "yyyyMMddHHmm", "yyyyMMddHHmmss");

    private DateHints() {}

    /** Returns what {@code cell} should have been, to follow "is not". */
    public static String expectation(String cell, @Nullable DatePattern pattern) {
        String expected =
                pattern == null ? "a date such as 2024-01-31 or 31 Jan 2024" : "a date in the pattern " + pattern;
        String zone = pattern == null || pattern.hasZone() ? ZoneNames.unknownIn(cell) : null;
        if (zone != null) {
            return expected + ": " + zone + " is not known to mean one offset, so write one such as +01:00;"
                    + " or, if every row has it, put it into a pattern as '" + zone + "'";
        }
        if (pattern != null) {
            return pattern.hasZone() && cell.matches(".*[a-z]/[A-Z].*")
                    ? expected + ": a time in a region needs a year, and an offset where the clocks were changed"
                    : expected;
        }
        List<String> fitting = fittingPatterns(cell);
        if (!fitting.isEmpty()) {
            return expected + "; say how to read it, with " + String.join(" or ", fitting);
        }
        return expected
                + (cell.matches("\\d{5}(\\.\\d+)?|\\d{10}(\\.\\d+)?|\\d{13}")
                        ? "; a count of days or seconds is sorted with :n"
                        : "; any other form takes :date=PATTERN");
    }

    private static List<String> fittingPatterns(String cell) {
        List<String> candidates = new ArrayList<>(DAYS);
        for (String day : DAYS) {
            TIMES.forEach(time -> candidates.add(day + (cell.contains(", ") ? ", " : " ") + time));
        }
        candidates.addAll(TIMES);
        candidates.addAll(OTHERS);
        String separator = cell.replaceFirst("(?s)[^./ -]*([./ -]?).*", "$1");
        return candidates.stream()
                .map(candidate -> candidate.replace("?", separator.isEmpty() ? "/" : separator))
                .filter(candidate -> new DatePattern(candidate).parse(cell) != null)
                .map(candidate -> ":date=" + candidate)
                .toList();
    }
}
