package io.ringsort.buffer.internal.stats;

/** What a run would have been under another tuning. Its costs are those that the run itself paid, but for two constants. */
final class Forecast {
    /** A merge of so many runs takes twice as long as one of two: its blocks leave the cache, and fewer threads share it. */
    private static final double RUNS_THAT_DOUBLE_A_MERGE = 64;

    /** The first write to a page. It is about what writing a spill to the page cache costs, so holding everything seldom pays. */
    private static final double SECONDS_PER_FRESH_BYTE = 1e-9;

    /** Room for frames that end elsewhere in another ring. */
    private static final double MARGIN = 1.02;

    private final RunProfile run;
    private final Tuning tuning;

    Forecast(RunProfile run, Tuning tuning) {
        this.run = run;
        this.tuning = tuning;
    }

    /** Returns the least {@code sortmb} with which no buffer spills. */
    static long sortMbForNoSpill(RunProfile run, double spillPercent) {
        return 1 + (long) ((double) run.largestNeed() * MARGIN / spillPercent / 0x1p20);
    }

    Tuning tuning() {
        return tuning;
    }

    /** Scales the spills that there were, which folding and large records have had their say in. */
    long spills() {
        double shrinking = run.tuning().segmentBytes() / tuning.segmentBytes();
        if (shrinking == 1) {
            return run.spills();
        }
        if (tuning.sortMb() >= sortMbForNoSpill(run, tuning.spillPercent())) {
            return 0;
        }
        double segmentsOfEach = ((double) run.spills() / run.buffers() + 0.5) * shrinking;
        return run.buffers() * Math.max(1, (long) segmentsOfEach);
    }

    /** What is left in each ring is a run too. */
    private long runs() {
        return spills() + run.buffers();
    }

    private int fanIn() {
        return Math.min(tuning.sortFactor(), run.affordableFanIn());
    }

    int mergePasses() {
        return treeDepth() + (spills() == 0 ? 0 : run.combiningPasses());
    }

    private int treeDepth() {
        int depth = 0;
        for (long merged = 1; merged < runs(); merged *= fanIn()) {
            depth++;
        }
        return depth;
    }

    /** Returns how often the mean record is written again by a merge. The deepest level takes only the runs that it must. */
    private double rewrites() {
        int depth = treeDepth();
        if (depth < 2) {
            return 0;
        }
        double deepest = ((double) runs() - Math.pow(fanIn(), depth - 1)) * fanIn() / (fanIn() - 1);
        return depth - 2 + deepest / (double) runs();
    }

    private static double costOfMerging(double runs) {
        return 1 + runs / RUNS_THAT_DOUBLE_A_MERGE;
    }

    private double costOfPasses() {
        return rewrites() * costOfMerging(fanIn());
    }

    private double costOfLastMerge() {
        return costOfMerging((double) Math.min(runs(), fanIn()));
    }

    private double touchedBytes() {
        return Math.min(tuning.ringBytes(), (double) run.charge() / run.buffers());
    }

    /** Returns the seconds that it saves, which may be negative. */
    double saving() {
        Forecast before = new Forecast(run, run.tuning());
        RunProfile.Seconds spent = run.seconds();
        double lastMerge = spent.lastMerge() * (1 - costOfLastMerge() / before.costOfLastMerge());
        double passes = before.rewrites() > 0
                ? spent.passes() * (1 - costOfPasses() / before.costOfPasses())
                : -spent.lastMerge() * costOfPasses() / before.costOfLastMerge();
        double writing = spills() == 0 ? spent.writing() / (1 + before.rewrites()) / run.threads() : 0;
        double pages = (touchedBytes() - before.touchedBytes()) * SECONDS_PER_FRESH_BYTE;
        return lastMerge + passes + writing + overlap() - pages;
    }

    /**
     * Returns what collecting on through a spill saves. That is no more than the waits for room, than half of the collecting
     * that overlapped no spill, since a waiting collector helps, or than the time that threads were idle.
     */
    private double overlap() {
        RunProfile.Seconds spent = run.seconds();
        double before = run.tuning().spillPercent();
        if (tuning.spillPercent() >= before || spills() == 0) {
            return 0;
        }
        double unshared = spent.collecting() * (2 - 1 / before) / 2;
        double allBusy = (spent.collecting() * run.buffers() + spent.spilling()) / run.threads();
        double idle = spent.collecting() + spent.waiting() - Math.max(spent.collecting(), allBusy);
        return Math.max(0, Math.min(spent.ringFull(), Math.min(unshared, idle)));
    }
}
