package io.ringsort.buffer.internal.stats;

import io.ringsort.buffer.internal.config.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Finds the one tuning that is most worth a change, by forecasting all that are plausible, and puts it into words. */
final class Tuner {
    /** The share of the run that each changed setting, and each doubling of memory, must save. */
    private static final double PRICE = 0.02;

    private static final double OVERLAPPING_SPILLS = 0.5;
    private static final double LARGE_SPILLS = 0.8;

    private final RunProfile run;
    private final Tuning now;

    Tuner(RunProfile run) {
        this.run = run;
        now = run.tuning();
    }

    /** @param machineMb half of which the buffers may take */
    Optional<Forecast> best(long machineMb) {
        List<Forecast> all = new ArrayList<>();
        for (double spillPercent : spillPercents()) {
            for (int sortMb : sortMbs(spillPercent, Math.min(Setting.MAX_SORT_MB, machineMb / 2 / run.buffers()))) {
                factors().forEach(factor -> all.add(new Forecast(run, new Tuning(sortMb, spillPercent, factor))));
            }
        }
        return all.stream()
                .filter(forecast -> Advisor.isWorthTelling(forecast.saving(), run))
                .max(Comparator.comparingDouble(this::gainLessPrice));
    }

    private List<Double> spillPercents() {
        return run.charge() == 0 || now.spillPercent() == OVERLAPPING_SPILLS
                ? List.of(now.spillPercent())
                : List.of(
                        now.spillPercent(),
                        now.spillPercent() < OVERLAPPING_SPILLS ? LARGE_SPILLS : OVERLAPPING_SPILLS);
    }

    /** Doubles the ring until it holds everything. */
    private Iterable<Integer> sortMbs(double spillPercent, long affordable) {
        long enough = run.charge() == 0 ? 0 : Forecast.sortMbForNoSpill(run, spillPercent);
        TreeSet<Integer> sizes = new TreeSet<>(List.of(now.sortMb()));
        for (long size = now.sortMb(); size < enough && Math.min(2 * size, enough) <= affordable; size *= 2) {
            sizes.add((int) Math.min(2 * size, enough));
        }
        return sizes;
    }

    private IntStream factors() {
        return IntStream.concat(
                IntStream.of(now.sortFactor()),
                IntStream.of(16, 32, 64, 128, 256).filter(factor -> factor > now.sortFactor()));
    }

    private double gainLessPrice(Forecast forecast) {
        double doublings = Math.log((double) forecast.tuning().sortMb() / now.sortMb()) / Math.log(2);
        return forecast.saving() / run.seconds().run()
                - PRICE * (forecast.tuning().differencesFrom(now) + doublings);
    }

    /** Returns a sentence for each setting that changes, and one on what they bring together. */
    List<String> describe(Forecast forecast, int mergePasses) {
        Tuning next = forecast.tuning();
        List<String> sentences = new ArrayList<>();
        if (next.sortMb() != now.sortMb()) {
            String effect = forecast.spills() == 0 ? "hold all that is collected" : "make each spill larger";
            sentences.add(proposal(Setting.SORT_MB, next.sortMb(), effect, now.sortMb()));
        }
        if (next.spillPercent() != now.spillPercent()) {
            String effect = next.spillPercent() > now.spillPercent()
                    ? "fill more of the buffer before each spill"
                    : "leave room to go on collecting during a spill";
            sentences.add(proposal(Setting.SPILL_PERCENT, next.spillPercent(), effect, now.spillPercent()));
        }
        if (next.sortFactor() != now.sortFactor()) {
            sentences.add(
                    proposal(Setting.SORT_FACTOR, next.sortFactor(), "merge more runs at once", now.sortFactor()));
        }

        sentences.add(String.format(
                Locale.ROOT,
                "With %s, expect about %s (now %d) and %s (now %d), and to save %.2f s of %.2f s. %s",
                sentences.size() == 1 ? "that" : "these together",
                counted(forecast.spills(), "spill", "spills"),
                run.spills(),
                counted(forecast.mergePasses(), "merge pass", "merge passes"),
                mergePasses,
                forecast.saving(),
                run.seconds().run(),
                memory(next)));
        return sentences;
    }

    private static String proposal(Setting setting, Number value, String effect, Number current) {
        return setting.property() + "=" + value + " would " + effect + "; it is " + current + " now.";
    }

    private static String counted(long count, String one, String several) {
        return count + " " + (count == 1 ? one : several);
    }

    private String memory(Tuning next) {
        long before = (long) run.buffers() * now.sortMb();
        long after = (long) run.buffers() * next.sortMb();
        return (run.buffers() == 1
                        ? "The buffer takes " + after + " MiB"
                        : "Each of " + run.buffers() + " threads has a buffer, so they take " + after + " MiB in all")
                + (after == before ? ", as now." : ", not " + before + ".");
    }
}
