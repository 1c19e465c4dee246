package io.ringsort.codec.internal.keys;

import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.DecodedOrder;
import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.WordOrder;
import java.util.Comparator;

/** Recognizes a key's own orders: its codec's, its {@code compareTo}, and the reverse of either. */
public final class OwnOrders {
    private OwnOrders() {}

    public static boolean includes(Codec<?> codec, RawComparator order) {
        return isCompareTo(order) || isCodecs(codec, order);
    }

    /** Returns whether {@code order} is an own one that is known to tie only keys with one {@link Codec#hash}. */
    public static boolean agreesWithHash(Codec<?> codec, RawComparator order) {
        boolean isOurs = isCompareTo(order) ? ValueKeys.takes(codec.type()) : isCodecs(codec, order);
        return isOurs && KnownLayout.hashesTiesAlike(codec);
    }

    private static boolean isCompareTo(RawComparator order) {
        Comparator<?> given = order instanceof DecodedOrder<?> decoded ? KeyChain.original(decoded.order()) : null;
        return Comparator.naturalOrder().equals(given)
                || Comparator.reverseOrder().equals(given);
    }

    private static boolean isCodecs(Codec<?> codec, RawComparator order) {
        RawComparator own;
        try {
            own = codec.comparator();
        } catch (IllegalArgumentException hasNone) {
            return false;
        }
        if (own instanceof WordOrder left && order instanceof WordOrder right) {
            return left.hasFormatOf(right);
        }
        if (own instanceof SortKeyOrder left && order instanceof SortKeyOrder right) {
            return left.unreversed().equals(right.unreversed());
        }
        return own.equals(order) || own.equals(order.reversed());
    }
}
