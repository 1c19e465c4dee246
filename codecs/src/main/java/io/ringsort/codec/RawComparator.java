package io.ringsort.codec;

import org.agrona.DirectBuffer;

/**
 * Orders keys by their encoded bytes. The orders from {@link RawComparators} are sorted by radix, with no calls to
 * {@link #compare}; one that you implement is called about twice for each record if it compares numbers and byte
 * strings in turn, and otherwise as often as a merge sort needs, which is several times slower.
 *
 * <p>It meets the same threads as a {@link Codec} does.
 */
@FunctionalInterface
public interface RawComparator {
    /**
     * Returns a negative number, zero or a positive number as {@code left} sorts before, with or after {@code right}.
     * Each buffer holds one whole key, from index 0 to its capacity, and is valid only during this call.
     */
    int compare(DirectBuffer left, DirectBuffer right);

    /** Returns the opposite order, as fast as this one. Equal keys still come out in the order they went in. */
    default RawComparator reversed() {
        return new ReversedOrder(this);
    }
}
