package io.ringsort.codec.internal.keys;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ComparatorKeys;
import io.ringsort.codec.internal.ComparatorKeys.Ending;
import io.ringsort.codec.internal.ComparatorKeys.Gap;
import io.ringsort.codec.internal.PrefixFree;
import io.ringsort.codec.internal.keys.KeyLink.Kind;
import io.ringsort.codec.internal.keys.KeyLink.Nulls;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Writes the keys of a {@link KeyChain}, one after another, until it meets one that it cannot write.
 *
 * <pre>
 * a key                    | the value, inverted if descending |
 * one that orders nulls    | 00, if it is a null that comes first | 02, if one that comes last | 01 and the above |
 * </pre>
 */
final class ChainWriter<T> implements ComparatorKeys.Writer<T> {
    private static final int NULL_FIRST = 0;
    private static final int PRESENT = 1;
    private static final int NULL_LAST = 2;

    /** Why a key is left to the comparator. */
    private enum Cause {
        OPAQUE(Ending.STOPPED, "is compared by %s"),
        UNKNOWN_TYPE(Ending.STOPPED, "is a %s, which only its compareTo can order"),
        OTHER_TYPE(Ending.STOPPED, "is a %s in one object, and of another type in others"),
        NULL(Ending.FAILED, "is null in an object, where the comparator takes no null"),
        THROWN(Ending.FAILED, "threw %s for an object"),
        /** The family's own {@code compareTo} can be given such a value too, so beside one of those it must have that order. */
        SUBCLASS(Ending.GUESSED, "is a %s, whose own compareTo checks the order of its superclass"),
        COLLATOR(Ending.GUESSED, "is compared by a Collator, which checks the order of its collation keys"),
        INEXACT(
                Ending.GUESSED,
                "is a URI whose authority is not just a host in lower case, or a path that is not ASCII");

        private final Ending ending;
        private final String wording;

        Cause(Ending ending, String wording) {
            this.ending = ending;
            this.wording = wording;
        }
    }

    private final KeyLink[] links;
    private final boolean eager;

    /**
     * The class of each link's first value (its family, if that is not exact for it), or null when writing for ties. The bytes of two types have no order between them, so a
     * value of another type is left to the comparator.
     */
    private final @Nullable AtomicReferenceArray<@Nullable Class<?>> firstTypes;

    private ChainWriter(
            List<KeyLink> links, boolean eager, @Nullable AtomicReferenceArray<@Nullable Class<?>> firstTypes) {
        this.links = links.toArray(new KeyLink[0]);
        this.eager = eager;
        this.firstTypes = firstTypes;
    }

    static <T> ChainWriter<T> forOneSort(List<KeyLink> links, boolean eager) {
        return new ChainWriter<>(links, eager, new AtomicReferenceArray<>(links.size()));
    }

    /** Returns a writer that remembers nothing, and stops at a key whose guessed bytes may tell equal values apart. */
    static <T> ChainWriter<T> forTies(List<KeyLink> links, boolean eager) {
        return new ChainWriter<>(links, eager, null);
    }

    @Override
    public @Nullable Gap append(T object, ByteSink out) {
        Gap gap = null;
        for (int i = 0; i < links.length; i++) {
            KeyLink link = links[i];
            Object value;
            try {
                value = link.key().apply(object);
            } catch (Throwable e) { // a failed assertion, or a checked exception of another language
                if ((eager && i == 0) || e instanceof VirtualMachineError) {
                    throw e;
                }
                return widen(gap, Cause.THROWN, i, e, out.length());
            }
            if (link.nulls() != Nulls.UNORDERED) {
                if (value == null) {
                    out.write(link.nulls() == Nulls.FIRST ? NULL_FIRST : NULL_LAST);
                    i += link.guarded();
                    continue;
                }
                out.write(PRESENT);
            }
            int start = out.length();
            Cause cause = link.kind() == Kind.NATURAL ? appendNatural(i, value, out) : appendOther(link, value, out);
            if (link.descending()) {
                PrefixFree.invert(out, start);
            }
            if (cause != null) {
                gap = widen(gap, cause, i, cause == Cause.OPAQUE ? link.comparator() : value, start);
                if (cause.ending != Ending.GUESSED) {
                    return gap;
                }
            }
        }
        return gap;
    }

    private @Nullable Cause appendNatural(int link, @Nullable Object value, ByteSink out) {
        if (value == null) {
            return Cause.NULL;
        }
        boolean known = firstTypes != null && firstTypes.get(link) == value.getClass();
        Cause cause = known ? null : checkType(link, value.getClass());
        if (cause == null || cause == Cause.SUBCLASS) {
            ValueKeys.append(value, out);
        }
        return cause != null || NameKeys.isExact(value) ? cause : Cause.INEXACT;
    }

    private @Nullable Cause checkType(int link, Class<?> type) {
        Class<?> family = ValueKeys.familyOf(type);
        if (family == null) {
            return Cause.UNKNOWN_TYPE;
        }
        boolean exact = ValueKeys.takes(type);
        if (firstTypes == null) {
            if (!exact) { // it may tie with a value of its family, or with one of its own that has other bytes
                throw new IllegalArgumentException("cannot tell which keys are equal, since " + type.getName()
                        + " overrides compareTo; name the group with groupBy, call totalOrder(), or set a partitioner");
            }
            return null;
        }
        Class<?> first = firstTypes.get(link);
        if (first == null) {
            first = firstTypes.compareAndExchange(link, null, exact ? type : family);
        }
        if (first != null && ValueKeys.familyOf(first) != family) {
            return Cause.OTHER_TYPE;
        }
        return exact ? null : Cause.SUBCLASS;
    }

    private @Nullable Cause appendOther(KeyLink link, @Nullable Object value, ByteSink out) {
        if (link.kind() == Kind.NONE) {
            return null;
        }
        if (link.kind() == Kind.OPAQUE || (link.kind() == Kind.COLLATOR && firstTypes == null)) {
            return Cause.OPAQUE;
        }
        if (!(value instanceof String text)) {
            return value == null ? Cause.NULL : Cause.OTHER_TYPE;
        }
        link.appendText(text, out);
        return link.kind() == Kind.COLLATOR ? Cause.COLLATOR : null;
    }

    /** The exact part of a sort key ends at its first gap, and its last decides how it ends. */
    private Gap widen(@Nullable Gap earlier, Cause cause, int link, @Nullable Object subject, int start) {
        return new Gap(cause.ending, earlier == null ? start : earlier.exactEnd(), () -> path(cause, link, subject));
    }

    private String path(Cause cause, int link, @Nullable Object subject) {
        int number = 1;
        for (int i = 0; i < link; i++) {
            number += links[i].kind() == Kind.NONE ? 0 : 1;
        }
        String type = Objects.requireNonNullElse(subject, "").getClass().getName();
        return (number == 1 && cause.ending != Ending.GUESSED ? "comparison path" : "radix path, then comparing")
                + ": key " + number + " " + cause.wording.replace("%s", type);
    }
}
