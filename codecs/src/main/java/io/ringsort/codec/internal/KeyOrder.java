package io.ringsort.codec.internal;

import io.ringsort.codec.RawComparator;

/** An order as the engine sees it. Its kind picks the sort: radix for the first two, merge sort for the last. */
public sealed interface KeyOrder permits WordOrder, SortKeyOrder, OpaqueOrder {
    static KeyOrder of(RawComparator comparator) {
        if (comparator instanceof KeyOrder order) {
            return order;
        }
        if (comparator instanceof DecodedOrder<?> decoded) {
            return new OpaqueOrder(decoded::newSlots, false);
        }
        return new OpaqueOrder(count -> RangeSlots.calling(comparator, count), false);
    }

    /** Returns {@code count} slots for one thread to compare keys in. */
    KeySlots newSlots(int count);
}
