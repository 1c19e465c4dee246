package io.ringsort.buffer.internal;

import io.ringsort.buffer.CancelledException;
import java.util.Iterator;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Lets two threads merge for one reader that wants the partitions in order. A task merges one range of partitions after
 * another into a {@link Spool}. A reader that finds the spool empty does not wait: it takes over the task's range and
 * merges the rest of it itself, and the task goes on with the next. So each does as much as it has time for.
 */
final class SharedMerge implements BlockSource {
    private final Iterator<BlockSource> ranges;
    private final Spool spool;
    private final Crew.Tasks tasks;

    /** Guards the ranges and the next three fields. It is fair, so that the reader waits for one block at most. */
    private final ReentrantLock lock = new ReentrantLock(true);

    private final Block spooled = new Block();
    private @Nullable BlockSource ahead;

    /** Whether the task is inside a range's source, or was when that threw. */
    private boolean filling;

    private volatile boolean ended;

    /** The range that the reader has taken over. It continues the blocks spooled before {@link #takenAt}. */
    private @Nullable BlockSource taken;

    private long takenAt;

    SharedMerge(Iterator<BlockSource> ranges, Spool spool, Crew crew) {
        this.ranges = ranges;
        this.spool = spool;
        tasks = crew.newTasks();
    }

    @Override
    public boolean fill(Block block) {
        do {
            if (taken != null && spool.read() >= takenAt) {
                if (taken.fill(block)) {
                    return true;
                }
                taken.close();
                taken = null;
            }
            if (spool.read() < spool.written()) {
                spool.take(block);
                keepSpooling();
                return true;
            }
        } while (takeOver());
        return false;
    }

    /** Returns false if nothing is left. */
    private boolean takeOver() {
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException("the sort was interrupted", e);
        }
        boolean failed;
        try {
            failed = filling;
            taken = ahead == null && ranges.hasNext() ? ranges.next() : ahead;
            takenAt = spool.written();
            ahead = null;
        } finally {
            lock.unlock();
        }
        if (failed) {
            tasks.join(); // throws what the task threw
        }
        keepSpooling();
        return taken != null || spool.read() < takenAt;
    }

    /** The task ends when the spool is full, and is worth waking again once that is half empty. */
    private void keepSpooling() {
        if (!ended && spool.written() - spool.read() <= spool.capacity() / 2 && tasks.isDone()) {
            tasks.fork(Phase.MERGE, this::spool);
        }
    }

    private void spool() {
        while (!ended && spool.hasRoom()) {
            lock.lock();
            try {
                spoolBlock();
            } finally {
                lock.unlock();
            }
        }
    }

    private void spoolBlock() {
        if (ended || filling || (ahead == null && !ranges.hasNext())) {
            ended = true;
            return;
        }
        filling = true;
        ahead = ahead == null ? ranges.next() : ahead;
        if (ahead.fill(spooled)) {
            spool.put(spooled);
        } else {
            ahead.close();
            ahead = null;
        }
        filling = false;
    }

    @Override
    public void close() {
        ended = true;
        lock.lock();
        try {
            if (ahead != null) {
                ahead.close();
            }
        } finally {
            lock.unlock();
            if (taken != null) {
                taken.close();
            }
        }
    }
}
