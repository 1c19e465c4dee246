package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockPool;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.stats.Phase;
import io.ringsort.buffer.internal.task.Crew;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Hands the blocks of a merge's ranges to one reader, in order, while helpers read later ranges into the {@link Spool}. A
 * reader that has caught up with them does not wait, but reads the first range itself, so each thread does as much as it
 * has time for. If there is only one range, a helper reads that.
 *
 * <p>A helper is a task that ends when the spool is full, and is started again when there is room.
 */
final class Relay implements BlockSource {
    private final Ranges ranges;
    private final Pace pace;
    private final Spool spool;
    private final BlockPool blocks;
    private final Crew crew;
    private final Phase phase;

    /** Held while a range is cut, which takes too long for the monitor. */
    private final Object cutting = new Object();

    // Guarded by this.
    private final ArrayDeque<Leg> legs = new ArrayDeque<>();
    private int helpers;
    private boolean helperIsStarting;
    private boolean readerIsBusy;
    private boolean closed;

    /** Grows whenever a thread lets go of a leg or stops helping. Written under the monitor. */
    private volatile long changes;

    /** The page that the reader is in. */
    private Spool.@Nullable Page reading;

    Relay(Ranges ranges, Pace pace, Spool spool, BlockPool blocks, Crew crew, Phase phase) {
        this.ranges = ranges;
        this.pace = pace;
        this.spool = spool;
        this.blocks = blocks;
        this.crew = crew;
        this.phase = phase;
    }

    @Override
    public boolean fill(Block block) {
        crew.check();
        while (reading == null || !reading.poll(block)) {
            long seen = changes;
            Leg first = first();
            if (first == null) {
                return false;
            }
            if (takePage(first)) {
                continue;
            }
            if (!takeOver(first)) {
                crew.waitUntil(() -> changes != seen);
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

    private @Nullable Leg first() {
        Leg first = peek();
        if (first != null) {
            return first;
        }
        synchronized (cutting) {
            Leg begun = peek() == null ? begin() : null;
            if (begun != null) {
                begun.wanted = true;
                release(begun, null);
            }
            return peek();
        }
    }

    private synchronized @Nullable Leg peek() {
        return legs.peek();
    }

    private synchronized boolean takePage(Leg first) {
        if (reading != null) {
            spool.give(reading);
            recruit();
        }
        reading = first.pages.poll();
        return reading != null;
    }

    /** Returns false if the reader should wait for a helper's next page. */
    private synchronized boolean takeOver(Leg first) {
        if (!first.pages.isEmpty()) {
            return false;
        }
        first.wanted = true;
        if (first.busy || (helpers > 0 && isAlone() && first.canSpool() && spool.hasRoom())) {
            return false;
        }
        first.busy = true;
        readerIsBusy = true;
        return true;
    }

    private void handBack(Leg first, boolean hasMore) {
        synchronized (this) {
            readerIsBusy = false;
            if (!hasMore) {
                legs.remove();
            }
        }
        release(first, null);
    }

    /** Returns whether the first leg is all that is left to read. */
    private boolean isAlone() {
        return legs.size() == 1 && !ranges.hasNext();
    }

    /** Starts the next range as the calling thread's, or returns null if there is none or enough have been started. */
    private @Nullable Leg begin() {
        synchronized (cutting) {
            if (!canBegin()) {
                return null;
            }
            Leg leg = new Leg(ranges.next(pace.rangeBytes()));
            synchronized (this) {
                legs.add(leg);
                recruit();
            }
            return leg;
        }
    }

    private synchronized boolean canBegin() {
        int open = 0;
        for (Leg leg : legs) {
            open += leg.busy || !leg.hasEnded() ? 1 : 0;
        }
        return !closed && ranges.hasNext() && open < pace.open() && legs.size() < pace.waiting();
    }

    private void release(Leg leg, Spool.@Nullable Page filled) {
        synchronized (this) {
            if (filled != null && closed) {
                spool.give(filled);
            } else if (filled != null) {
                leg.pages.add(filled);
            }
            leg.busy = false;
            changes++;
            if (filled == null) { // a helper goes on by itself
                recruit();
            }
        }
        crew.signal();
    }

    /** Starts one helper at a time. One that finds work starts the next. */
    private void recruit() {
        if (!helperIsStarting && helpers < crew.threads() - 1 && spool.hasRoom() && (idleLeg() != null || canBegin())) {
            helperIsStarting = true;
            crew.start(phase, this::help);
        }
    }

    /** Returns the earliest leg that a helper may go on with. */
    private @Nullable Leg idleLeg() {
        for (Leg leg : legs) {
            if (!closed && !leg.busy && leg.canSpool() && (!leg.wanted || isAlone())) {
                return leg;
            }
        }
        return null;
    }

    private void help() {
        synchronized (this) {
            helperIsStarting = false;
            helpers++;
        }
        for (Spool.Page page; (page = spool.take()) != null; ) {
            Leg leg = claim();
            if (leg == null) {
                spool.give(page);
                break;
            }
            leg.spool(page, blocks, () -> leg.wanted && ranges.hasNext());
            release(leg, page);
        }
        synchronized (this) {
            helpers--;
            changes++;
            recruit();
        }
        crew.signal();
    }

    /** If the reader is inside the only leg, this waits for that one block. */
    private @Nullable Leg claim() {
        while (true) {
            long seen = changes;
            synchronized (this) {
                Leg leg = idleLeg();
                if (leg != null) {
                    leg.busy = true;
                    recruit();
                    return leg;
                }
                if (!readerIsBusy || !isAlone()) {
                    break;
                }
            }
            crew.waitUntil(() -> changes != seen);
        }
        return begin();
    }

    /** Gives back the pages. A helper stops at the end of the one that it is filling. */
    @Override
    public synchronized void close() {
        closed = true;
        if (reading != null) {
            spool.give(reading);
            reading = null;
        }
        for (Leg leg : legs) {
            leg.pages.forEach(spool::give);
            leg.pages.clear();
        }
    }
}
