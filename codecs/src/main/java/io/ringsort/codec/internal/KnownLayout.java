package io.ringsort.codec.internal;

import io.ringsort.codec.Codec;
import java.util.List;

/** A codec that can tell which fields it writes. */
public interface KnownLayout {
    KeyLayout layout();

    /** Returns what its bytes mean. Files keep this text, so it never changes. */
    String description();

    static String describe(Codec<?> codec) {
        return codec instanceof KnownLayout known
                ? known.description()
                : "custom(" + codec.type().getName() + ")";
    }

    /** Returns source code for an order that suits this codec, as near to one that reads {@code wanted} as it can. */
    default String suggestOrder(KeyLayout wanted) {
        return layout().asOrder();
    }

    /** Returns whether keys that the codec's order ties are known to have one hash. Of users' code nothing is known. */
    default boolean hashesTiesAlike() {
        return false;
    }

    static boolean hashesTiesAlike(Codec<?> codec) {
        return codec instanceof KnownLayout known && known.hashesTiesAlike();
    }

    /** Returns the paths of some of the transient fields in its type, and of none only if there are none. */
    default List<String> transientFields() {
        return List.of();
    }

    static List<String> transientFields(Codec<?> codec) {
        return codec instanceof KnownLayout known ? known.transientFields() : List.of();
    }
}
