package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.combine.Reduction;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.SortKeyLayer;
import io.ringsort.buffer.internal.spi.CallbackPolicy;
import io.ringsort.buffer.internal.spi.Combiner;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.task.CallbackLock;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.KeyOrder;
import java.util.List;

/** How far users' code and the bound on the heap let threads share a merge. */
final class MergePolicy {
    /** What each extra thread adds to the spool, and to the heap for lanes. */
    static final long BYTES_PER_EXTRA_THREAD = 3 << 19;

    private final KeyOrder order;
    private final Reduction reduction;
    private final WorkerPool workers;

    MergePolicy(KeyOrder order, Reduction reduction, WorkerPool workers) {
        this.order = order;
        this.reduction = reduction;
        this.workers = workers;
    }

    /** Returns the lock for merging and folding, and for the general combiner if that {@code combines}. */
    CallbackLock lock(boolean combines) {
        return workers.callbackLock(combines || callsComparator() || reduction.foldsValues());
    }

    private boolean callsComparator() {
        return SortKeyLayer.stored(order).callsUsersCode();
    }

    boolean comparesExclusively() {
        return workers.callbackLock(callsComparator()).isExclusive();
    }

    boolean foldsExclusively() {
        return workers.callbackLock(reduction.foldsValues()).isExclusive();
    }

    /**
     * Returns whether a helper may merge for a reader that holds the {@link #lock} throughout. It may even call the comparator, if
     * the policy allows that thread and the reader calls no users' code meanwhile.
     */
    boolean mayMergeAhead(boolean combines) {
        return !comparesExclusively()
                || (lock(combines).policy() == CallbackPolicy.ONE_AT_A_TIME && !combines && !foldsExclusively());
    }

    /** @param combines whether each range goes through the general combiner */
    SplitPolicy split(List<Run> runs, boolean combines) {
        Combiner combiner = reduction.combiner();
        if (comparesExclusively() || width(runs) == 1 || hasExternal(runs)) {
            return SplitPolicy.NOWHERE;
        }
        if (combiner != null && (combines || !combiner.keepsKeys())) {
            return SplitPolicy.PARTITIONS;
        }
        return reduction.folds() && !foldsExclusively() ? SplitPolicy.KEYS : SplitPolicy.RECORDS;
    }

    /** A source from outside cannot seek. It may also block, which only its caller's thread can be interrupted out of. */
    static boolean hasExternal(List<Run> runs) {
        for (Run run : runs) {
            if (run instanceof ExternalRun) {
                return true;
            }
        }
        return false;
    }

    /** Returns how many ranges of a merge fit in the heap at once, and have a thread. */
    int width(List<Run> runs) {
        long rangeHeap = 3L * Block.TARGET_BYTES;
        for (Run run : runs) {
            rangeHeap += run.largestBlock();
        }
        long heap = MergePlan.LANE_HEAP_BYTES + BYTES_PER_EXTRA_THREAD * workers.extraThreads();
        return (int) Math.max(1, Math.min(workers.threads(), heap / rangeHeap));
    }
}
