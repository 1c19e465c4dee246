package io.ringsort.codec.internal;

import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparator;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An order as the engine sees it. Its kind picks the sort: radix for the first two, comparing for the last. */
public sealed interface KeyOrder permits WordOrder, SortKeyOrder, OpaqueOrder {
    static KeyOrder of(RawComparator comparator) {
        if (comparator instanceof KeyOrder order) {
            return order;
        }
        if (comparator instanceof DecodedOrder<?> decoded) {
            return decoded.forOneSort();
        }
        return OpaqueOrder.because(
                comparator.getClass().getName() + " compares bytes in its own way",
                count -> RangeSlots.calling(comparator, count));
    }

    /** As {@link #of}, for an order that sorts the keys of {@code codec}. Refuses one that is known to misread them. */
    static KeyOrder sorting(Codec<?> codec, RawComparator comparator) {
        boolean leavesSome = KeyLayout.check(codec, comparator);
        if (comparator instanceof DecodedOrder<?> decoded
                && decoded.codec() != codec) { // its objects are not the sort's
            return OpaqueOrder.because(
                    "the comparator decodes keys with another codec than the sort's", decoded::newSlots);
        }
        return leavesSome ? ofFirstFields(comparator) : of(comparator);
    }

    /** As {@link #sorting}, for an order that groups keys, which may have more fields whatever their codec. */
    static KeyOrder grouping(Codec<?> codec, RawComparator comparator) {
        KeyLayout.check(codec, comparator);
        return ofFirstFields(comparator);
    }

    /** A {@link WordOrder} alone takes a whole key for its one field. */
    private static KeyOrder ofFirstFields(RawComparator comparator) {
        return comparator instanceof WordOrder
                ? SortKeyOrder.composite(List.of(comparator), new int[] {0})
                : of(comparator);
    }

    /** Returns the same order for the objects of {@code codec} before they are encoded, if it is known. */
    @SuppressWarnings("unchecked") // the codec, or its type, is checked
    static <T> @Nullable Comparator<? super T> onObjects(Codec<T> codec, RawComparator comparator) {
        if (comparator instanceof DecodedOrder<?> decoded && decoded.codec() == codec) {
            return (Comparator<? super T>) decoded.order();
        }
        return comparator instanceof SortKeyOrder sortKeys ? sortKeys.onObjects(codec.type()) : null;
    }

    /** Returns whether comparing two stored keys calls code that is not known to be thread-safe. */
    default boolean callsUsersCode() {
        return false;
    }

    /** Returns how the keys so far are sorted and why, for a person. It starts with "radix path" or "comparison path". */
    default String path() {
        return "radix path: the order is made of built-in ones or sort keys";
    }

    /** Returns {@code count} slots for one thread to compare keys in. */
    KeySlots newSlots(int count);
}
