package io.ringsort.buffer.internal.task;

import io.ringsort.buffer.SortPool;
import io.ringsort.buffer.internal.config.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a {@link SortPool}. Requests are granted in the order they came. While one waits, the largest rings are
 * made to spill, and a spill waits for nothing that a pool holds, so nobody waits for ever.
 *
 * <p>Half of it can be pinned. A sort that has failed pins all that it holds until it is closed, and if that leaves
 * nothing to take back, the oldest request is granted beyond the budget.
 *
 * <p>A comparator or combiner may open a sort in the same pool. The spill that called it cannot end first, and others may be in
 * the same position, so such a <i>nested</i> sort waits for no spill but its own: it is lent what the others will free.
 */
public final class PoolBudget {
    private static final Map<SortPool, PoolBudget> OF_POOLS = new WeakHashMap<>();

    /** A ring asks for this much at a time. */
    private static final long STEP = 128 << 10;

    private final long capacity;
    private final ThreadPermits permits;

    // Guarded by this. A worker pool's monitor may be taken inside it, and no other.
    private final List<Member> members = new ArrayList<>();
    private final List<Member> waiting = new ArrayList<>();

    private long used;
    private long pinned;

    private PoolBudget(SortPool pool) {
        capacity = (long) Settings.ringMb(pool) << 20;
        permits = new ThreadPermits(pool.threads());
    }

    public static PoolBudget of(SortPool pool) {
        synchronized (OF_POOLS) {
            return OF_POOLS.computeIfAbsent(pool, PoolBudget::new);
        }
    }

    synchronized Member join(WorkerPool workers) {
        Member member = new Member(workers);
        member.isNested = isInAnothersCallback(member);
        members.add(member);
        return member;
    }

    private boolean isInAnothersCallback(Member asking) {
        for (Member member : members) {
            if (member != asking && member.workers.isInCallback()) {
                return true;
            }
        }
        return false;
    }

    /** Lets a nested sort go on, unless it is to spill itself. */
    private synchronized void lendIfNested(Member asking) {
        if (waiting.contains(asking) && !asking.mustSpill && (asking.isNested || isInAnothersCallback(asking))) {
            waiting.remove(asking);
            asking.grant();
        }
    }

    /** Grants what fits, and wakes everybody who waits to look again. It allocates nothing. */
    private void settle() {
        while (!waiting.isEmpty() && used + waiting.get(0).missing() <= capacity) {
            waiting.remove(0).grant();
        }
        for (int i = 0; i < waiting.size(); i++) {
            waiting.get(i).wake();
        }
    }

    /** Returns the next ring that must spill, or null if enough memory is on its way. */
    private synchronized @Nullable Member nextToSpill() {
        long shortfall = used - capacity;
        for (Member member : waiting) {
            shortfall += member.missing();
        }
        Member largest = null;
        boolean moreWillHappen = false;
        for (Member member : members) {
            if (member.held == 0 || member.ringIsPinned) {
                continue;
            }
            if (member.mustSpill) {
                shortfall -= member.held + member.missing();
            } else if (!member.justGranted && (largest == null || member.held > largest.held)) {
                largest = member;
            }
            moreWillHappen |= member.mustSpill || member.justGranted;
        }
        if (waiting.isEmpty() || shortfall <= 0) {
            return null;
        }
        if (largest != null) {
            largest.mustSpill = true;
        } else if (!moreWillHappen) {
            waiting.remove(0).grant();
        }
        return largest;
    }

    /** The share of one sort. */
    final class Member implements MemoryShare {
        private final WorkerPool workers;

        private volatile Runnable startSpilling = () -> {};

        // Written under the budget's monitor.
        private volatile long changes;
        private volatile boolean mustSpill;
        private volatile long held;
        private long wanted;
        private long pinnedBeside;
        private boolean ringIsPinned;
        private boolean isNested;

        /** Whether it has yet to use its last grant. Taking that back at once could go on for ever. */
        private volatile boolean justGranted;

        private Member(WorkerPool workers) {
            this.workers = workers;
        }

        ThreadPermits permits() {
            return permits;
        }

        private long missing() {
            return Math.max(0, wanted - held);
        }

        @SuppressWarnings("NonAtomicVolatileUpdate") // under the monitor
        private void grant() {
            used += missing();
            held += missing();
            justGranted = true;
            wake();
        }

        @SuppressWarnings("NonAtomicVolatileUpdate") // under the monitor
        private void wake() {
            changes++;
            workers.signal();
        }

        @Override
        public void onPressure(Runnable start) {
            startSpilling = start;
        }

        @Override
        public boolean covers(long bytes) {
            if (bytes <= held && !justGranted) {
                return true;
            }
            synchronized (PoolBudget.this) {
                if (bytes > held && !ringIsPinned) {
                    wanted = Math.max(wanted, (bytes + STEP - 1) / STEP * STEP);
                    if (!waiting.contains(this)) {
                        waiting.add(this);
                    }
                    if (waiting.get(0) == this && used + missing() <= capacity) {
                        waiting.remove(0).grant();
                    }
                }
                if (justGranted) {
                    justGranted = false;
                    settle();
                }
                return bytes <= held;
            }
        }

        @Override
        public void makeRoom() {
            for (Member largest; (largest = nextToSpill()) != null; ) {
                largest.workers.lifecycle().runTask(largest.startSpilling);
            }
            lendIfNested(this);
        }

        @Override
        public long changes() {
            return changes;
        }

        @Override
        public boolean mustSpill() {
            return mustSpill;
        }

        @Override
        public void release() {
            synchronized (PoolBudget.this) {
                used -= held;
                pinned -= ringIsPinned ? held : 0;
                held = 0;
                mustSpill = false;
                stopWaiting();
            }
        }

        private void stopWaiting() {
            wanted = 0;
            justGranted = false;
            waiting.remove(this);
            wake();
            settle();
        }

        @Override
        public boolean tryPinRing() {
            synchronized (PoolBudget.this) {
                if (!ringIsPinned && held > 0 && (mustSpill || pinned + held > capacity / 2)) {
                    mustSpill = true;
                    return false;
                }
                pinRing();
                return true;
            }
        }

        /** Is also called when the sort has stopped, since its ring can then no longer spill. */
        void pinRing() {
            synchronized (PoolBudget.this) {
                if (!ringIsPinned) {
                    ringIsPinned = true;
                    pinned += held;
                    stopWaiting();
                }
            }
        }

        @Override
        public boolean tryPin(long bytes) {
            synchronized (PoolBudget.this) {
                if (pinned + bytes > capacity / 2 || used + bytes > capacity) {
                    return false;
                }
                pinnedBeside += bytes;
                pinned += bytes;
                used += bytes;
                settle();
                return true;
            }
        }

        @Override
        public void unpin(long bytes) {
            synchronized (PoolBudget.this) {
                pinnedBeside -= bytes;
                pinned -= bytes;
                used -= bytes;
                settle();
            }
        }

        /** Gives everything back, once the memory has been freed. */
        void leave() {
            synchronized (PoolBudget.this) {
                members.remove(this);
                unpin(pinnedBeside);
                release();
            }
        }
    }
}
