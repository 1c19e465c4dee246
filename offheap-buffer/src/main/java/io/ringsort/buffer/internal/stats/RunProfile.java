package io.ringsort.buffer.internal.stats;

import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.spi.Phase;

/** A run as far as a {@link Forecast} needs it. {@link AdviceMetrics} describes the figures. */
record RunProfile(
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

    static RunProfile of(Meter meter, Settings settings) {
        AdviceMetrics forAdvice = meter.forAdvice;
        int buffers = (int) Math.max(1, forAdvice.buffers.peak.get());
        long end = forAdvice.lastOutputAt == forAdvice.openedAt ? System.nanoTime() : forAdvice.lastOutputAt;
        long merging = meter.nanosIn(Phase.MERGE) - forAdvice.earlierMergeNanos;
        return new RunProfile(
                Tuning.of(settings),
                settings.threads(),
                buffers,
                meter.spills.get(),
                forAdvice.charge.get(),
                forAdvice.largestNeed.get(),
                (int) Math.max(2, forAdvice.affordableFanIn.get()),
                (int) forAdvice.combiningPasses.get(),
                new Seconds(
                        inSeconds(end - forAdvice.openedAt),
                        inSeconds(meter.collectNanos.get()) / buffers,
                        inSeconds(meter.stallNanos.get()) / buffers,
                        inSeconds(forAdvice.ringFullNanos.get()) / buffers,
                        inSeconds(meter.nanosIn(Phase.SORT) + meter.nanosIn(Phase.SPILL)),
                        inSeconds(forAdvice.fileNanos.get()),
                        inSeconds(forAdvice.passNanos.get()),
                        inSeconds(Math.min(merging, end - forAdvice.lastMergeAt))));
    }

    private static double inSeconds(long nanos) {
        return (double) nanos / 1e9;
    }
}
