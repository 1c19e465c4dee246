package io.ringsort.buffer.internal.collect;

import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.stats.Meter;

/** Divides the time until collecting ends into collecting, and standing still for a spill: while any collector does. */
final class CollectClock {
    private final Meter meter;
    private long since = System.nanoTime();
    private int stalled;

    /** Whether the collectors are the workers' own loops, whose spans the meter reports. */
    private boolean byWorkers;

    CollectClock(Meter meter) {
        this.meter = meter;
    }

    synchronized void stall() {
        if (stalled++ == 0) {
            stop();
        }
    }

    /** @param forRoom whether an earlier spill would have let collecting go on */
    synchronized void resume(boolean forRoom) {
        if (--stalled == 0) {
            long now = System.nanoTime();
            meter.stallNanos.add(now - since);
            meter.forAdvice.ringFullNanos.add(forRoom && !byWorkers ? now - since : 0);
            since = now;
        }
    }

    synchronized void collectingByWorkers(boolean workers) {
        stop();
        byWorkers = workers;
    }

    /** Counts the time since the last change as collecting. */
    synchronized void stop() {
        long now = System.nanoTime();
        meter.collectNanos.add(now - since);
        if (!byWorkers) {
            meter.listener().span(Phase.COLLECT, since, now);
        }
        since = now;
    }
}
