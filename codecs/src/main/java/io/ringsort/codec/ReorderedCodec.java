package io.ringsort.codec;

import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.keys.OwnOrders;
import io.ringsort.codec.internal.types.ForwardingCodec;

/** A codec under another order. */
record ReorderedCodec<T>(Codec<T> codec, RawComparator comparator) implements ForwardingCodec<T> {
    ReorderedCodec {
        KeyLayout.check(codec, comparator);
    }

    @Override
    public boolean hashesTiesAlike() {
        return OwnOrders.agreesWithHash(codec, comparator);
    }
}
