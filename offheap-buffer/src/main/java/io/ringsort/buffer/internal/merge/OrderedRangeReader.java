package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockPool;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.task.WorkerPool;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Hands the blocks of a merge's ranges to one reader, in order, while helpers read later ranges into the {@link Spool}. A
 * reader that has caught up with them does not wait, but reads the first range itself, so each thread does as much as it
 * has time for. If there is only one range, a helper reads that.
 *
 * <p>A helper is a task that ends when the spool is full, and is started again when there is room.
 */
final class OrderedRangeReader implements BlockSource {
    private final Ranges ranges;
    private final ReadAheadPlan plan;
    private final Spool spool;
    private final BlockPool blocks;
    private final WorkerPool workers;
    private final Phase phase;

    /** Held while a range is cut, which takes too long for the monitor. */
    private final Object cutting = new Object();

    // Guarded by this.
    private final ArrayDeque<PendingRange> pending = new ArrayDeque<>();
    private int helpers;
    private boolean helperIsStarting;
    private boolean readerIsBusy;
    private boolean closed;

    /** Grows whenever a thread lets go of a range or stops helping. Written under the monitor. */
    private volatile long changes;

    /** The portion that the reader is in. */
    private Spool.@Nullable Queue reading;

    OrderedRangeReader(
            Ranges ranges, ReadAheadPlan plan, Spool spool, BlockPool blocks, WorkerPool workers, Phase phase) {
        this.ranges = ranges;
        this.plan = plan;
        this.spool = spool;
        this.blocks = blocks;
        this.workers = workers;
        this.phase = phase;
    }

    @Override
    public boolean fill(Block block) {
        workers.check();
        while (reading == null || !reading.fill(block)) {
            long seen = changes;
            PendingRange first = first();
            if (first == null) {
                return false;
            }
            if (takePortion(first)) {
                continue;
            }
            if (!takeOver(first)) {
                workers.waitUntil(() -> changes != seen);
                continue;
            }
            boolean filled = first.fill(block);
            handBack(first, filled);
            if (filled) {
                return true;
            }
            first.source.close();
        }
        return true;
    }

    private @Nullable PendingRange first() {
        PendingRange first = peek();
        if (first != null) {
            return first;
        }
        synchronized (cutting) {
            PendingRange begun = peek() == null ? begin() : null;
            if (begun != null) {
                begun.wanted = true;
                release(begun, null);
            }
            return peek();
        }
    }

    private synchronized @Nullable PendingRange peek() {
        return pending.peek();
    }

    private synchronized boolean takePortion(PendingRange first) {
        if (reading != null) {
            recruit();
        }
        reading = first.portions.poll();
        return reading != null;
    }

    /** Returns false if the reader should wait for a helper's next portion. */
    private synchronized boolean takeOver(PendingRange first) {
        if (!first.portions.isEmpty()) {
            return false;
        }
        first.wanted = true;
        if (first.busy || (helpers > 0 && isAlone() && first.canSpool() && spoolHasRoom())) {
            return false;
        }
        first.busy = true;
        readerIsBusy = true;
        return true;
    }

    private void handBack(PendingRange first, boolean hasMore) {
        synchronized (this) {
            readerIsBusy = false;
            if (!hasMore) {
                pending.remove();
            }
        }
        release(first, null);
    }

    private boolean spoolHasRoom() {
        return spool.hasRoomFor(PendingRange.PORTION_BYTES);
    }

    /** Returns whether the first range is all that is left to read. */
    private boolean isAlone() {
        return pending.size() == 1 && !ranges.hasNext();
    }

    /** Starts the next range as the calling thread's, or returns null if there is none or enough have been started. */
    private @Nullable PendingRange begin() {
        synchronized (cutting) {
            if (!canBegin()) {
                return null;
            }
            PendingRange range = new PendingRange(ranges.next(plan.rangeBytes()));
            synchronized (this) {
                pending.add(range);
                recruit();
            }
            return range;
        }
    }

    private synchronized boolean canBegin() {
        int open = 0;
        for (PendingRange range : pending) {
            open += range.busy || !range.hasEnded() ? 1 : 0;
        }
        return !closed && ranges.hasNext() && open < plan.open() && pending.size() < plan.waiting();
    }

    private void release(PendingRange range, Spool.@Nullable Queue filled) {
        synchronized (this) {
            if (filled != null && closed) {
                filled.close();
            } else if (filled != null) {
                range.portions.add(filled);
            }
            range.busy = false;
            changes++;
            if (filled == null) { // a helper goes on by itself
                recruit();
            }
        }
        workers.signal();
    }

    /** Starts one helper at a time. One that finds work starts the next. */
    private void recruit() {
        if (!helperIsStarting
                && helpers < workers.threads() - 1
                && spoolHasRoom()
                && (idleRange() != null || canBegin())) {
            helperIsStarting = true;
            workers.start(phase, this::help);
        }
    }

    /** Returns the earliest range that a helper may go on with. */
    private @Nullable PendingRange idleRange() {
        for (PendingRange range : pending) {
            if (!closed && !range.busy && range.canSpool() && (!range.wanted || isAlone())) {
                return range;
            }
        }
        return null;
    }

    private void help() {
        synchronized (this) {
            helperIsStarting = false;
            helpers++;
        }
        for (PendingRange range; spoolHasRoom() && (range = claim()) != null; ) {
            PendingRange claimed = range;
            release(range, range.readAhead(spool, blocks, () -> claimed.wanted && ranges.hasNext()));
        }
        synchronized (this) {
            helpers--;
            changes++;
            recruit();
        }
        workers.signal();
    }

    /** If the reader is inside the only range, this waits for that one block. */
    private @Nullable PendingRange claim() {
        while (true) {
            long seen = changes;
            synchronized (this) {
                PendingRange range = idleRange();
                if (range != null) {
                    range.busy = true;
                    recruit();
                    return range;
                }
                if (!readerIsBusy || !isAlone()) {
                    break;
                }
            }
            workers.waitUntil(() -> changes != seen);
        }
        return begin();
    }

    /** Gives back the portions. A helper stops at the end of the one that it is filling. */
    @Override
    public synchronized void close() {
        closed = true;
        if (reading != null) {
            reading.close();
            reading = null;
        }
        for (PendingRange range : pending) {
            range.portions.forEach(Spool.Queue::close);
            range.portions.clear();
        }
    }
}
