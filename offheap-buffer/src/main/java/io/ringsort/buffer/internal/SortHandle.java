package io.ringsort.buffer.internal;

import io.ringsort.buffer.internal.support.Cleanup;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;

/**
 * Closes a sort that its user does not: at the end of its result, or once the user can no longer reach it.
 *
 * <p>Every object that a user is given refers to the handle, and nothing in the engine may, since workers and pools keep the engine
 * alive. A call into the engine ends with {@link #keepOpen}.
 */
public final class SortHandle {
    private static final Cleaner CLEANER = Cleaner.create();

    private final Runnable closeSort;
    private final Cleaner.Cleanable registration;

    /** Whether the result was read to its end and the sort closed for that reason alone. */
    private volatile boolean exhausted;

    private SortHandle(Runnable closeSort) {
        this.closeSort = closeSort;
        registration = CLEANER.register(this, closeSort);
    }

    /** Takes over {@code sort}, which must bear being closed twice. */
    public static SortHandle of(AutoCloseable sort) {
        try {
            return new SortHandle(() -> close(sort));
        } catch (RuntimeException | Error e) {
            Cleanup.after(e, sort);
            throw e;
        }
    }

    private static void close(AutoCloseable sort) {
        try {
            sort.close();
        } catch (Exception e) {
            throw Cleanup.unchecked(e);
        }
    }

    /** Keeps the garbage collector from closing the sort before this point, though the caller may never use it again. */
    @SuppressWarnings("ReachabilityFenceUsage") // a call that throws has ended too
    public void keepOpen() {
        Reference.reachabilityFence(this);
    }

    /** Throws if the sort has failed or its user has closed it. It is cheap enough to call for each record. */
    public void checkOpen(MergedRuns result) {
        if (!exhausted) {
            result.checkOpen();
        }
        keepOpen();
    }

    /** Frees all that the sort holds, now that nothing is left to read. A sort that has failed goes on saying so. */
    public void endOf(MergedRuns result) {
        if (!result.isStopped()) {
            close(true);
        }
    }

    public void close() {
        close(false);
    }

    private void close(boolean atEnd) {
        exhausted = atEnd;
        closeSort.run();
        registration.clean(); // not reached after a failure, so that the garbage collector tries again
    }
}
