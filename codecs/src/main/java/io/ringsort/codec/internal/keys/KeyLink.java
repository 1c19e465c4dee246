package io.ringsort.codec.internal.keys;

import io.ringsort.codec.internal.ByteSink;
import java.text.Collator;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One key of a {@link KeyChain}, and how its values are ordered.
 *
 * @param comparator the collator, which nobody else has, or the opaque comparator
 * @param guarded how many of the next links look inside this key, and so are skipped if it is null
 */
public record KeyLink(
        Function<@Nullable Object, @Nullable Object> key,
        Kind kind,
        @Nullable Comparator<?> comparator,
        boolean descending,
        Nulls nulls,
        int guarded) {
    /** The key of a link that orders the object itself. */
    static final Function<@Nullable Object, @Nullable Object> ITSELF = object -> object;

    /** How the values that are not null are ordered. */
    enum Kind {
        NATURAL,
        IGNORING_CASE,
        /** By a collator's keys, which is how a {@code SortOrder} uses one. */
        COLLATION_KEYS,
        /** By a collator's {@code compare}, with which the JDK's keys do not always agree. */
        COLLATOR,
        OPAQUE,
        /** They all tie. */
        NONE
    }

    /** Where a null goes. */
    enum Nulls {
        /** To the order of the values, like any other. */
        UNORDERED,
        FIRST,
        LAST
    }

    /** Returns a key of a {@code SortOrder}, whose nulls come last. */
    @SuppressWarnings("unchecked") // a chain is given only objects that its functions take
    public static KeyLink of(Function<?, ?> key, @Nullable Collator collator, boolean descending) {
        return new KeyLink(
                (Function<@Nullable Object, @Nullable Object>) key,
                collator == null ? Kind.NATURAL : Kind.COLLATION_KEYS,
                collator,
                descending,
                Nulls.LAST,
                0);
    }

    static KeyLink ofItself(Kind kind, @Nullable Comparator<?> comparator) {
        return new KeyLink(ITSELF, kind, comparator, false, Nulls.UNORDERED, 0);
    }

    public KeyLink nullsFirst() {
        return withNulls(Nulls.FIRST, guarded);
    }

    KeyLink withNulls(Nulls place, int links) {
        return new KeyLink(key, kind, comparator, descending, place, links);
    }

    /** Returns the link that orders an object as this one orders its {@code part}. */
    KeyLink inside(Function<@Nullable Object, @Nullable Object> part) {
        Function<@Nullable Object, @Nullable Object> path =
                key == ITSELF ? part : object -> key.apply(part.apply(object));
        return new KeyLink(path, kind, comparator, descending, nulls, guarded);
    }

    public KeyLink reversed() {
        Nulls opposite = nulls == Nulls.FIRST ? Nulls.LAST : nulls == Nulls.LAST ? Nulls.FIRST : nulls;
        return new KeyLink(key, kind, comparator, !descending, opposite, guarded);
    }

    /** Compares by a link that came from {@link #of}. The others have their user's comparator. */
    @SuppressWarnings("unchecked") // SortOrder takes only keys that are comparable with one another
    int compare(@Nullable Object left, @Nullable Object right) {
        Object first = key.apply(left);
        Object second = key.apply(right);
        if (first == null || second == null) {
            int nullsLast = Boolean.compare(first == null, second == null);
            return nulls == Nulls.FIRST ? -nullsLast : nullsLast;
        }
        Object lower = descending ? second : first;
        Object upper = descending ? first : second;
        return kind == Kind.NATURAL
                ? ((Comparable<Object>) lower).compareTo(upper)
                : Arrays.compareUnsigned(collated((String) lower), collated((String) upper));
    }

    /** Appends a string for a link that ignores case or collates. */
    void appendText(String text, ByteSink out) {
        if (kind == Kind.IGNORING_CASE) {
            ValueKeys.appendIgnoringCase(text, out);
        } else {
            byte[] bytes = collated(text);
            ValueKeys.appendBytes(bytes, 0, bytes.length, out);
        }
    }

    private byte[] collated(String text) {
        Collator collator = (Collator) Objects.requireNonNull(comparator);
        synchronized (collator) {
            return collator.getCollationKey(text).toByteArray();
        }
    }
}
