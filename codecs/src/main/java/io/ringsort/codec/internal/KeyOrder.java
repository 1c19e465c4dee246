package io.ringsort.codec.internal;

import io.ringsort.codec.RawComparator;
import java.util.List;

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

    /** As {@link #of}, for an order that groups keys: a built-in one then stands for the key's first field. */
    static KeyOrder grouping(RawComparator comparator) {
        return comparator instanceof WordOrder
                ? SortKeyOrder.composite(List.of(comparator), new int[] {0})
                : of(comparator);
    }

    /** Returns {@code count} slots for one thread to compare keys in. */
    KeySlots newSlots(int count);
}
