package io.ringsort.buffer.internal;

import io.ringsort.buffer.CancelledException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Collects records into a ring, and spills it in the background as it fills. One spill is under way at most, and where
 * spills fall depends only on the records and the settings, never on timing.
 */
public final class SortBuffer implements AutoCloseable {
    private static final int FINISHED = -1;

    private final Engine engine;
    private final Meter meter;
    private final Runnable whenReleased;
    private final Lifecycle lifecycle = new Lifecycle(this::release);
    private final Crew crew;
    private final Ring ring;
    private final Collector primary;

    /** Guards the ring and {@link #collectingSince}, and the spiller while no spill is under way. */
    private final ReentrantLock lock = new ReentrantLock();

    private final Spiller spiller;
    private final Crew.Tasks spill;

    /** Collectors that may still hold records, or {@link #FINISHED}. */
    private final AtomicInteger openCollectors = new AtomicInteger(1);

    private long collectingSince = System.nanoTime();
    private volatile @Nullable MergedRuns result;

    SortBuffer(Engine engine, int threads, Runnable whenReleased) {
        this.engine = engine;
        this.whenReleased = whenReleased;
        meter = engine.meter();
        crew = new Crew(lifecycle, engine, threads);
        spiller = new Spiller(engine, crew);
        spill = crew.newTasks();
        ring = new Ring(engine.settings(), engine.memory(), meter);
        try {
            primary = new Collector(this, engine, lifecycle, ring.threshold(), true);
        } catch (RuntimeException | Error e) {
            ring.free();
            throw e;
        }
    }

    /** Returns the buffer's own collector, which finishing closes. */
    public Collector collector() {
        return primary;
    }

    /** Returns a collector for another thread, which must be closed before the buffer is finished. */
    public Collector newCollector() {
        lifecycle.checkOpen();
        Collector collector = new Collector(this, engine, lifecycle, ring.threshold(), false);
        if (openCollectors.getAndUpdate(open -> open == FINISHED ? open : open + 1) == FINISHED) {
            throw alreadyFinished();
        }
        return collector;
    }

    void collectorClosed() {
        openCollectors.decrementAndGet();
    }

    /** Takes a frame of {@code count} records, inside a call. A large record comes alone. */
    void append(byte[] frame, int offset, int length, int count) {
        lockInterruptibly();
        try {
            crew.check();
            if (!ring.canEverHold(length, count)) {
                startSpill();
                stallUntilSpilled(false);
                spiller.spillOversized(frame, offset, length);
                ring.countOversized(length);
                return;
            }
            if (!ring.segmentCanTake(length, count)) {
                startSpill();
            }
            if (!ring.hasRoomNow(length) || spill.isDone()) {
                stallUntilSpilled(true);
            }
            ring.append(frame, offset, length, count);
            if (ring.isDue()) {
                startSpill();
            }
        } finally {
            lock.unlock();
        }
    }

    private void lockInterruptibly() {
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException("the sort was interrupted", e);
        }
    }

    private void startSpill() {
        if (!ring.isEmpty()) {
            stallUntilSpilled(false);
            Segment segment = ring.seal();
            spill.fork(Phase.SORT, () -> spiller.spill(segment));
        }
    }

    /** Helps the spill under way to its end, and frees its part of the ring. */
    private void stallUntilSpilled(boolean forRoom) {
        if (!spill.isDone()) {
            long since = pauseCollecting();
            spill.join();
            collectingSince = System.nanoTime();
            meter.stallNanos.add(collectingSince - since);
            meter.ringFullNanos.add(forRoom && crew.threads() > 1 ? collectingSince - since : 0);
        }
        lifecycle.check(); // a spill that is done may have failed
        ring.release();
    }

    private long pauseCollecting() {
        long now = System.nanoTime();
        meter.collectNanos.add(now - collectingSince);
        meter.listener().span(Phase.COLLECT, collectingSince, now);
        return now;
    }

    /** Ends collecting, and returns the runs, of which the last stays in the ring. A general combiner skips that one. */
    public MergedRuns finish() {
        return finishWith(this::mergeWithRing);
    }

    /** Ends collecting, and pushes all records to {@code sink}. Each passes a general combiner at least once. */
    public void finishInto(BlockSink sink) {
        finishWith(() -> {
            Combiner combiner = engine.combiner();
            if (combiner != null && spiller.spills() > 0) {
                spillRest();
                combiner = combinesInMerge() ? combiner : null;
            }
            mergeWithRing().drainTo(sink, combiner);
            return this;
        });
    }

    /** Ends collecting, and returns runs that belong to the engine and outlive this buffer, oldest first. */
    public List<Run> finishToDisk() {
        return finishWith(() -> {
            spillRest();
            List<Run> runs = spiller.runs();
            if (engine.combiner() != null && combinesInMerge() && !runs.isEmpty()) {
                MergePasses passes = new MergePasses(engine, crew);
                passes.narrow(runs);
                passes.mergeIntoOne(runs, engine.combiner());
            }
            return List.copyOf(runs);
        });
    }

    private <T> T finishWith(Supplier<T> ending) {
        lifecycle.refuseCallback();
        lifecycle.checkOpen();
        if (openCollectors.get() > 1) {
            throw producersOpen();
        }
        primary.close();
        lifecycle.checkOpen();
        if (!openCollectors.compareAndSet(0, FINISHED)) {
            throw openCollectors.get() == FINISHED ? alreadyFinished() : producersOpen();
        }
        return lifecycle.call(() -> {
            lockInterruptibly();
            try {
                pauseCollecting();
                spill.join();
                ring.release();
                if (spiller.spills() > 0) {
                    meter.overflowingBytes.raiseTo(ring.totalCharge());
                }
                return ending.get();
            } finally {
                lock.unlock();
            }
        });
    }

    private static IllegalStateException alreadyFinished() {
        return new IllegalStateException("the result has been asked for already, and can be read only once");
    }

    private static IllegalStateException producersOpen() {
        return new IllegalStateException("close every producer before asking for the result");
    }

    private void spillRest() {
        if (!ring.isEmpty()) {
            spiller.spill(ring.seal());
            ring.release();
        }
    }

    /** A lone spill has nothing to be merged with, whatever the setting. */
    private boolean combinesInMerge() {
        return spiller.spills() >= Math.max(2, engine.settings().combineMinSpills());
    }

    private MergedRuns mergeWithRing() {
        List<Run> runs = spiller.runs();
        Spool spare = null;
        if (!ring.isEmpty()) {
            Segment last = ring.seal();
            runs.add(spiller.sortLast(last));
            spare = ring.spare(last);
        }
        MergedRuns merged = new MergedRuns(engine, lifecycle, crew, runs, spare);
        result = merged;
        merged.narrow();
        return merged;
    }

    /** Returns the figures of the whole engine. */
    public Snapshot statistics() {
        return engine.statistics();
    }

    @Override
    public void close() {
        try {
            lifecycle.close();
        } finally {
            if (!lifecycle.isInside()) {
                crew.joinWorkers();
            }
        }
    }

    /** Runs once, when no thread is inside. */
    private void release() {
        ring.free();
        Cleanup<RuntimeException> cleanup = new Cleanup<>(RuntimeException.class);
        MergedRuns merged = result;
        if (merged != null) {
            cleanup.attempt(merged::closeSources);
        }
        cleanup.attempt(whenReleased::run);
        cleanup.throwFirstFailure();
    }
}
