package io.ringsort.buffer.internal.stats;

import io.ringsort.buffer.internal.stats.Meter.Count;
import io.ringsort.buffer.internal.stats.Meter.Gauge;

/** What is measured only so that advice can be given. Any thread may add to it. */
public final class AdviceMetrics {
    /** The buffers that are collecting. */
    public final Gauge buffers = new Gauge();

    /** The ring space that all records took. It stays 0 where a pool or a limit, and not the settings, decides on spills. */
    public final Count charge = new Count();

    /** The most that one buffer would have needed below {@code spillper}, to write nothing. */
    public final Count largestNeed = new Count();

    /** The most runs whose blocks fitted in memory at once, whatever the factor. */
    public final Count affordableFanIn = new Count();

    /** Is 1 if a buffer's spills were merged only to be combined. */
    public final Count combiningPasses = new Count();

    /** The time of the other merges before the last, from their start to their end. */
    public final Count passNanos = new Count();

    /** The time spent writing to spill files, summed over threads. */
    public final Count fileNanos = new Count();

    /** How long collectors stood still for room in the ring, which an earlier spill would have left them. */
    public final Count ringFullNanos = new Count();

    /** The time of the steps that took turns, because they call users' code. */
    public final Count lockedNanos = new Count();

    final long openedAt = System.nanoTime();

    // Written by the thread that starts the last merge, and then by its readers.
    volatile long lastMergeAt = openedAt;
    volatile long earlierMergeNanos;
    volatile long lastOutputAt = openedAt;
}
