package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.stats.Meter;
import java.util.List;

/** The merges before the last one. Each replaces some neighbours in a list of runs. */
public final class MergePasses {
    private final Merges merges;
    private final int factor;
    private final Meter meter;

    /** @param factor the most runs that one merge reads */
    public MergePasses(Merges merges, int factor, Meter meter) {
        this.merges = merges;
        this.factor = factor;
        this.meter = meter;
    }

    /** Merges {@code runs}, in place, until one pass can read them all. */
    public void narrow(List<Run> runs) {
        MergePlan plan = new MergePlan(runs, factor);
        meter.forAdvice.affordableFanIn.raiseTo(plan.affordableFanIn());
        for (MergePlan.Window window; (window = plan.next()) != null; plan = new MergePlan(runs, factor)) {
            mergeIntoOne(runs.subList(window.from(), window.to()), false);
        }
        meter.mergePasses.raiseTo(passes(runs) + (runs.size() > 1 ? 1 : 0));
    }

    /** Makes one merge, as wide as can be, of the smallest of two or more {@code runs}. */
    public void mergeSmallest(List<Run> runs) {
        MergePlan.Window window = new MergePlan(runs, factor).widest();
        mergeIntoOne(runs.subList(window.from(), window.to()), false);
    }

    /** Replaces all of {@code runs}, which one pass can read, with their merge, combined if it {@code combines}. */
    public void mergeIntoOne(List<Run> runs, boolean combines) {
        long start = System.nanoTime();
        Run merged = merges.mergeToDisk(List.copyOf(runs), combines);
        if (combines) {
            meter.forAdvice.combiningPasses.raiseTo(1);
        } else {
            meter.forAdvice.passNanos.add(System.nanoTime() - start);
        }
        runs.clear();
        runs.add(merged);
    }

    static int passes(List<Run> runs) {
        int most = 0;
        for (Run run : runs) {
            most = Math.max(most, run.passes());
        }
        return most;
    }
}
