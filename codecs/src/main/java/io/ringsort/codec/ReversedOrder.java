package io.ringsort.codec;

import org.agrona.DirectBuffer;

/** The opposite of a user's order. It is a record so that two reversals of one order are equal. */
record ReversedOrder(RawComparator order) implements RawComparator {
    @Override
    public int compare(DirectBuffer left, DirectBuffer right) {
        return order.compare(right, left);
    }

    @Override
    public RawComparator reversed() {
        return order;
    }
}
