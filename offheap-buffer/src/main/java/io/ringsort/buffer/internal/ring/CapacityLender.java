package io.ringsort.buffer.internal.ring;

/** Lends a part of the ring's capacity, so that what is allocated beside the ring still comes out of {@code sortmb}. */
public interface CapacityLender {
    /** Returns the most that can still be lent. */
    long lendable();

    /** Makes the ring smaller by {@code bytes}, for which it may wait for spills, or returns false. */
    boolean tryLend(long bytes);

    /** Ends a loan, and makes the ring larger again {@code now} if that is worth waiting for. */
    void takeBack(long bytes, boolean now);
}
