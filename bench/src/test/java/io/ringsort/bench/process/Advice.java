package io.ringsort.bench.process;

import io.ringsort.bench.data.WrongOutputException;
import io.ringsort.bench.measure.Knobs;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a process has printed of its sort, as {@code --stats} does or as a map task logs it. */
record Advice(String log) {
    /** Returns {@code knobs} with all that was proposed. */
    Knobs followedFrom(Knobs knobs) {
        return new Knobs(
                proposed("sortmb|sort.mb").map(Integer::parseInt).orElse(knobs.sortMb()),
                proposed("spillper|spill.percent").map(Double::parseDouble).orElse(knobs.spillPercent()),
                proposed("io.sort.factor").map(Integer::parseInt).orElse(knobs.sortFactor()),
                knobs.threads(),
                knobs.lz4());
    }

    private Optional<String> proposed(String names) {
        return find("(?:" + names + ")=(\\S+) would");
    }

    boolean proposesSettings() {
        return proposed("\\S+").isPresent();
    }

    /** Throws unless {@code followed} had the passes that were predicted, and the spills within a tenth, or one for each thread. */
    void requireCountsOf(Advice followed, int threads) {
        double spills = number("expect about (\\d+) spill");
        double actualSpills = followed.number("(?:spills=|bytes with )(\\d+)");
        if (Math.abs(actualSpills - spills) > (spills == 0 ? 0 : Math.max(threads, spills / 10))
                || number("\\) and (\\d+) merge pass") != followed.number("(?:merge_passes=|spills and )(\\d+)")) {
            throw new WrongOutputException("the advice in\n" + log + "did not come true in\n" + followed.log);
        }
    }

    private double number(String pattern) {
        return Double.parseDouble(
                find(pattern).orElseThrow(() -> new WrongOutputException("no '" + pattern + "' is in\n" + log)));
    }

    private Optional<String> find(String pattern) {
        Matcher found = Pattern.compile("(?<!min)" + pattern).matcher(log);
        return found.find() ? Optional.of(found.group(1)) : Optional.empty();
    }
}
