package io.ringsort.buffer.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/** Counts and times the work of an engine, for any thread. Callers report by the block, never by the record. */
final class Meter {
    /** With more partitions their sizes would not fit the heap's bound, and are not kept. */
    private static final int MAX_MEASURED_PARTITIONS = 1 << 16;

    /** A figure that is added to, or raised to a new maximum. */
    static final class Count {
        private final AtomicLong value = new AtomicLong();

        long add(long amount) {
            return value.addAndGet(amount);
        }

        void raiseTo(long candidate) {
            long seen;
            do {
                seen = value.get();
            } while (candidate > seen && !value.compareAndSet(seen, candidate));
        }

        long get() {
            return value.get();
        }
    }

    /** A level that goes up and down, and remembers its peak. */
    static final class Gauge {
        final Count level = new Count();
        final Count peak = new Count();

        void add(long amount) {
            peak.raiseTo(level.add(amount));
        }
    }

    /** What one thread is doing, and since when. */
    private static final class Clock {
        Phase phase = Phase.OUTSIDE;
        long sinceNanos;
    }

    final Count records = new Count();
    final Count bytes = new Count();
    final Count spills = new Count();
    final Count spilledRecords = new Count();
    final Count spilledBytes = new Count();
    final Count combineInput = new Count();
    final Count combineOutput = new Count();
    final Count outputRecords = new Count();
    final Count mergePasses = new Count();
    final Count collectNanos = new Count();
    final Count stallNanos = new Count();
    final Gauge nativeBytes = new Gauge();
    final Gauge diskBytes = new Gauge();

    /** The part of {@link #stallNanos} for want of room in the ring, where an earlier spill would have had a worker. */
    final Count ringFullNanos = new Count();

    /** The most ring space that all the records of one buffer would have taken, among buffers that overflowed. */
    final Count overflowingBytes = new Count();

    /** The most runs that took more than one pass to merge. */
    final Count multiPassRuns = new Count();

    /** The most runs whose blocks fitted in memory at once in such a merge, whatever the factor. */
    final Count affordableFanIn = new Count();

    final AtomicLongArray partitionBytes;

    private final Listener listener;
    private final Map<Phase, Count> phaseNanos =
            Map.of(Phase.SORT, new Count(), Phase.SPILL, new Count(), Phase.MERGE, new Count());

    /** Not a thread local, which would outlive the engine in callers' threads. */
    private final Map<Thread, Clock> clocks = new ConcurrentHashMap<>();

    Meter(Listener listener, int partitions) {
        this.listener = listener;
        partitionBytes = new AtomicLongArray(partitions <= MAX_MEASURED_PARTITIONS ? partitions : 0);
    }

    Listener listener() {
        return listener;
    }

    /** Moves this thread to {@code phase}, and returns the phase that it must enter again when it is done. */
    Phase enter(Phase phase) {
        Clock clock = clocks.computeIfAbsent(Thread.currentThread(), thread -> new Clock());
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

    /** Forgets a worker that has ended. */
    void forget(Thread thread) {
        clocks.remove(thread);
    }

    void during(Phase phase, Runnable work) {
        Phase before = enter(phase);
        try {
            work.run();
        } finally {
            enter(before);
        }
    }

    long nanosIn(Phase phase) {
        Count total = phaseNanos.get(phase);
        return total == null ? 0 : total.get();
    }

    void combined(long input, long output) {
        combineInput.add(input);
        combineOutput.add(output);
    }

    /** Counts a block that leaves the engine. */
    void output(Block block) {
        outputRecords.add(block.records());
        if (block.partition() < partitionBytes.length()) {
            partitionBytes.addAndGet(block.partition(), block.length());
        }
    }
}
