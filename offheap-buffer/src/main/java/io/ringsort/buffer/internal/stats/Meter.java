package io.ringsort.buffer.internal.stats;

import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.buffer.internal.spi.Phase;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/** Counts and times the work of an engine, for any thread. Callers report by the block, never by the record. */
public final class Meter {
    /** With more partitions their sizes would not fit the heap's bound, and are not kept. */
    private static final int MAX_MEASURED_PARTITIONS = 1 << 16;

    /** A figure that is added to, or raised to a new maximum. */
    public static final class Count {
        private final AtomicLong value = new AtomicLong();

        public long add(long amount) {
            return value.addAndGet(amount);
        }

        public void raiseTo(long candidate) {
            long seen;
            do {
                seen = value.get();
            } while (candidate > seen && !value.compareAndSet(seen, candidate));
        }

        public long get() {
            return value.get();
        }
    }

    /** A level that goes up and down, and remembers its peak. */
    public static final class Gauge {
        final Count level = new Count();
        final Count peak = new Count();

        public void add(long amount) {
            peak.raiseTo(level.add(amount));
        }
    }

    /** What one thread is doing, and since when. */
    private static final class Clock {
        Phase phase = Phase.OUTSIDE;
        long sinceNanos;
    }

    public final Count records = new Count();
    public final Count bytes = new Count();
    public final Count spills = new Count();
    public final Count spilledRecords = new Count();
    public final Count spilledBytes = new Count();
    final Count combineInput = new Count();
    final Count combineOutput = new Count();
    final Count outputRecords = new Count();
    public final Count mergePasses = new Count();
    public final Count collectNanos = new Count();
    public final Count stallNanos = new Count();
    public final Gauge nativeBytes = new Gauge();
    public final Gauge diskBytes = new Gauge();

    public final AdviceMetrics forAdvice = new AdviceMetrics();

    final AtomicLongArray partitionBytes;

    private final Listener listener;
    private final Map<Phase, Count> phaseNanos =
            Map.of(Phase.SORT, new Count(), Phase.SPILL, new Count(), Phase.MERGE, new Count());

    /** The threads that are in some phase. Not a thread local, which would outlive the engine in callers' threads. */
    private final Map<Thread, Clock> clocks = new ConcurrentHashMap<>();

    public Meter(Listener listener, int partitions) {
        this.listener = listener;
        partitionBytes = new AtomicLongArray(partitions <= MAX_MEASURED_PARTITIONS ? partitions : 0);
    }

    public Listener listener() {
        return listener;
    }

    /** Moves this thread to {@code phase}, and returns the phase that it must enter again when it is done. */
    public Phase enter(Phase phase) {
        Clock clock = clocks.computeIfAbsent(Thread.currentThread(), thread -> new Clock());
        if (phase == Phase.OUTSIDE) {
            clocks.remove(Thread.currentThread());
        }
        Phase ended = clock.phase;
        long since = clock.sinceNanos;
        clock.phase = phase;
        clock.sinceNanos = System.nanoTime();
        Count total = phaseNanos.get(ended);
        if (total != null) {
            total.add(clock.sinceNanos - since);
        }
        if (ended != Phase.OUTSIDE) {
            listener.span(ended, since, clock.sinceNanos);
        }
        return ended;
    }

    /** Returns the phase that this thread is in. */
    public Phase phase() {
        Clock clock = clocks.get(Thread.currentThread());
        return clock == null ? Phase.OUTSIDE : clock.phase;
    }

    /** If the work throws, the sort is over and its clocks no longer matter. */
    public void during(Phase phase, Runnable work) {
        Phase before = enter(phase);
        work.run();
        enter(before);
    }

    long nanosIn(Phase phase) {
        Count total = phaseNanos.get(phase);
        return total == null ? 0 : total.get();
    }

    public void startLastMerge() {
        forAdvice.lastMergeAt = System.nanoTime();
        forAdvice.earlierMergeNanos = nanosIn(Phase.MERGE);
    }

    /** Counts records that the reader of the result has finished with. */
    public void output(int partition, int recordCount, int length) {
        outputRecords.add(recordCount);
        forAdvice.lastOutputAt = System.nanoTime();
        if (partition < partitionBytes.length()) {
            partitionBytes.addAndGet(partition, length);
        }
    }
}
