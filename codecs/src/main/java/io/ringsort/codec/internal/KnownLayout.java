package io.ringsort.codec.internal;

/** A codec that can tell which fields it writes. */
public interface KnownLayout {
    KeyLayout layout();

    /** Returns source code for an order that suits this codec, as near to one that reads {@code wanted} as it can. */
    default String suggestOrder(KeyLayout wanted) {
        return layout().asOrder();
    }
}
