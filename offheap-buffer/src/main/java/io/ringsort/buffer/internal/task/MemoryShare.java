package io.ringsort.buffer.internal.task;

/**
 * One sort's part of the memory that several have. The defaults are those of a sort that shares nothing.
 *
 * <p>What a ring holds while it collects can be taken back, by having it spill. What is <i>pinned</i> cannot.
 */
public interface MemoryShare {
    MemoryShare UNLIMITED = new MemoryShare() {};

    /**
     * Sets what to call once it {@linkplain #mustSpill must spill}. That runs on the thread of another sort, so it may only
     * start the work.
     */
    default void onPressure(Runnable startSpilling) {}

    /** Returns whether the ring may hold {@code bytes}. If not, it has asked: {@link #makeRoom}, wait, and try again. */
    default boolean covers(long bytes) {
        return true;
    }

    /** Has the largest sorts spill, until what has been asked for will be free. The caller must hold no lock. */
    default void makeRoom() {}

    /** Returns a number that grows when trying again is worthwhile. The sort's workers are signalled then. */
    default long changes() {
        return 0;
    }

    /** Returns whether the ring must be emptied and {@linkplain #release released}. */
    default boolean mustSpill() {
        return false;
    }

    /** Says that the ring holds no memory now. */
    default void release() {}

    /** Pins what the ring holds until the sort is closed. If that is too much, it returns false and {@link #mustSpill}. */
    default boolean tryPinRing() {
        return true;
    }

    /** Takes and pins memory beside the ring, without waiting, or returns false. */
    default boolean tryPin(long bytes) {
        return true;
    }

    /** Gives back what {@link #tryPin} took. */
    default void unpin(long bytes) {}
}
