package io.ringsort.codec;

import io.ringsort.codec.internal.DecodedOrder;
import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.WordOrder;
import io.ringsort.codec.internal.keys.ChainReader;
import io.ringsort.codec.internal.types.Transients;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

/**
 * The built-in orders, ways to make new ones, and the registry of orders by key class.
 *
 * <p>A sort uses the comparator set on it, else the one registered for its key class, else the keys' {@code compareTo}.
 *
 * <p>These orders read a key's fields from its start, as they were written: a record's in their declared order. One that
 * would read the keys of a built-in or record codec as another type is refused with an {@link IllegalArgumentException}.
 *
 * <p>That check is made once, by {@code orderedBy}, {@code open}, {@code groups} or the step of a job that takes the
 * order. An order may read only a key's first fields, numbers of the same total width ({@code LONG} for a
 * {@code double}, or for two {@code int}s), or with {@code UNSIGNED} all the rest of a key. It may not read part of a
 * number, or more fields than the key has. A codec or comparator that you wrote is not checked, since its fields are
 * unknown.
 */
public final class RawComparators {
    /** Whole keys as unsigned bytes, with no length in front. A prefix sorts first. */
    public static final RawComparator UNSIGNED = WordOrder.UNSIGNED;

    /** {@link Codecs#TEXT} and {@link Codecs#STRING}: unsigned UTF-8 bytes, which is code point order. */
    public static final RawComparator TEXT = WordOrder.TEXT;

    /** {@link Codecs#BYTES}: unsigned bytes. */
    public static final RawComparator BYTES = WordOrder.BYTES;

    /** {@link Codecs#BOOLEAN}: false first. */
    public static final RawComparator BOOLEAN = WordOrder.BYTE;

    /** {@link Codecs#BYTE}: signed. */
    public static final RawComparator BYTE = WordOrder.BYTE;

    /** {@link Codecs#SHORT}: signed. */
    public static final RawComparator SHORT = WordOrder.SHORT;

    /** {@link Codecs#INT}: signed. */
    public static final RawComparator INT = WordOrder.INT;

    /** {@link Codecs#LONG}: signed. */
    public static final RawComparator LONG = WordOrder.LONG;

    /** {@link Codecs#FLOAT}: as {@link Float#compare}. */
    public static final RawComparator FLOAT = WordOrder.FLOAT;

    /** {@link Codecs#DOUBLE}: as {@link Double#compare}. */
    public static final RawComparator DOUBLE = WordOrder.DOUBLE;

    /** {@link Codecs#VINT} and {@link Codecs#VLONG}: signed. */
    public static final RawComparator VLONG = SortKeyOrder.VLONG;

    /** {@link Codecs#NOTHING}: all keys are equal. */
    public static final RawComparator NOTHING = WordOrder.NOTHING;

    /** Holds no class loader alive, unlike a map. */
    private static final ClassValue<AtomicReference<RawComparator>> REGISTRY = new ClassValue<>() {
        @Override
        protected AtomicReference<RawComparator> computeValue(Class<?> type) {
            return new AtomicReference<>();
        }
    };

    private RawComparators() {}

    /**
     * Orders keys that are several fields written one after another: by the first field, then the second, and so on.
     * Reverse a field to sort it descending. Bytes after the last listed field are ignored, so a shorter list makes a
     * grouping comparator.
     *
     * <pre>{@code composite(TEXT, LONG.reversed())  // out.writeString(site); out.writeLong(time);}</pre>
     *
     * @throws IllegalArgumentException if a field's order does not tell where the field ends: use the constants of this
     *     class ({@link #UNSIGNED} only last), {@link #bySortKey} or another composite
     */
    public static RawComparator composite(RawComparator... fields) {
        return SortKeyOrder.composite(
                List.of(fields), IntStream.range(0, fields.length).toArray());
    }

    /**
     * Puts an order of your own on the radix path. {@code sortKey} is called once for each key, and writes bytes whose
     * unsigned order is the order you want. They are stored beside the key until it is read back. Its
     * arguments are lent for the call only.
     *
     * <pre>{@code bySortKey(Codecs.STRING, (name, out) -> out.write(name.toLowerCase(ROOT).getBytes(UTF_8)))}</pre>
     *
     * <p>Prefer a {@link SortOrder}, which gets these bytes right for you. What an {@link Encoder} writes does not sort by
     * value: {@code writeString} puts short strings first, and {@code writeLong} and {@code writeDouble} negative numbers last.
     */
    public static <T> RawComparator bySortKey(Codec<T> codec, Codec.Writer<? super T> sortKey) {
        SortKeyOrder order =
                SortKeyOrder.of(Objects.requireNonNull(codec, "codec"), Objects.requireNonNull(sortKey, "sortKey"));
        return KnownLayout.transientFields(codec).isEmpty()
                ? order
                : order.matching(codec.type(), Transients.comparing(sortKey));
    }

    /**
     * Orders keys by comparing decoded objects. A sort decodes each key a few times, not once for each comparison, and
     * takes the radix path if {@code order} is a {@link SortOrder} or a chain of {@link Comparator#comparing} and its kin.
     * The arguments of {@code order} are lent for the call only.
     */
    public static <T> RawComparator decoding(Codec<T> codec, Comparator<? super T> order) {
        Objects.requireNonNull(codec, "codec");
        return new DecodedOrder<>(
                codec,
                order instanceof SortOrder<? super T> own
                        ? own.keys()
                        : ChainReader.seeThrough(
                                Objects.requireNonNull(order, "order"),
                                codec.type(),
                                link -> link instanceof SortOrder<?> inChain ? inChain.keys() : null));
    }

    /**
     * Makes {@code order} the default for codecs whose {@link Codec#type} is exactly {@code keyClass}, in sorts opened
     * from now on. It replaces an earlier one, and stays as long as the class does. The built-in codecs, and those
     * given an order of their own, keep theirs.
     */
    public static void register(Class<?> keyClass, RawComparator order) {
        REGISTRY.get(keyClass).set(Objects.requireNonNull(order, "order"));
    }

    static boolean hasOrder(Class<?> type) {
        return REGISTRY.get(type).get() != null || Comparable.class.isAssignableFrom(type);
    }

    @SuppressWarnings("unchecked") // the type is checked to be Comparable
    static <T> RawComparator lookUp(Codec<T> codec) {
        Class<?> type = codec.type();
        RawComparator registered = REGISTRY.get(type).get();
        if (registered != null) {
            return registered;
        }
        if (!Comparable.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException("keys of " + type.getName()
                    + " have no order: set a comparator, register one in RawComparators, or implement Comparable");
        }
        // Not by sort keys: a user's codec may round its values, and then its order is that of what it stores.
        return new DecodedOrder<>(codec, (Comparator<T>) Comparator.naturalOrder());
    }
}
