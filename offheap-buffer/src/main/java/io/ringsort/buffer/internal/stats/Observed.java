package io.ringsort.buffer.internal.stats;

import io.ringsort.buffer.internal.config.Settings;

/** A run as far as a {@link Forecast} needs it. {@link Clues} describes the figures. */
record Observed(
        Tuning tuning,
        int threads,
        int buffers,
        long spills,
        long charge,
        long largestNeed,
        int affordableFanIn,
        int combiningPasses,
        Seconds seconds) {

    /**
     * @param run from opening to the last output
     * @param collecting the mean of the buffers, as are {@code waiting} and {@code ringFull}
     * @param spilling sorting included, and summed over threads, as {@code writing} is
     * @param lastMerge as far as it can have delayed its reader
     */
    record Seconds(
            double run,
            double collecting,
            double waiting,
            double ringFull,
            double spilling,
            double writing,
            double passes,
            double lastMerge) {}

    static Observed of(Meter meter, Settings settings) {
        Clues clues = meter.clues;
        int buffers = (int) Math.max(1, clues.buffers.peak.get());
        long end = clues.lastOutputAt == clues.openedAt ? System.nanoTime() : clues.lastOutputAt;
        long merging = meter.nanosIn(Phase.MERGE) - clues.earlierMergeNanos;
        return new Observed(
                Tuning.of(settings),
                settings.threads(),
                buffers,
                meter.spills.get(),
                clues.charge.get(),
                clues.largestNeed.get(),
                (int) Math.max(2, clues.affordableFanIn.get()),
                (int) clues.combiningPasses.get(),
                new Seconds(
                        inSeconds(end - clues.openedAt),
                        inSeconds(meter.collectNanos.get()) / buffers,
                        inSeconds(meter.stallNanos.get()) / buffers,
                        inSeconds(clues.ringFullNanos.get()) / buffers,
                        inSeconds(meter.nanosIn(Phase.SORT) + meter.nanosIn(Phase.SPILL)),
                        inSeconds(clues.fileNanos.get()),
                        inSeconds(clues.passNanos.get()),
                        inSeconds(Math.min(merging, end - clues.lastMergeAt))));
    }

    private static double inSeconds(long nanos) {
        return (double) nanos / 1e9;
    }
}
