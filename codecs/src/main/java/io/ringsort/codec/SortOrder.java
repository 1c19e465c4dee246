package io.ringsort.codec;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.internal.keys.KeyChain;
import io.ringsort.codec.internal.keys.KeyLink;
import java.text.Collator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A comparator that is built from key functions, any of which may return null. A sort sees through it, and takes the radix path.
 *
 * <pre>{@code
 * SortOrder<Invoice> order = SortOrder.by(Invoice::customer).thenByDescending(Invoice::amount);
 * }</pre>
 *
 * <p>It gives exactly the order of the same chain of {@link Comparator#comparing}: strings by {@link String#compareTo},
 * and {@code 2.0} equal to {@code 2.00}. Null keys come last, in either direction, unless {@link #nullsFirst} follows
 * their key.
 *
 * <p>A sort writes each object's keys once, as bytes, if they are strings, {@link Text}s, boxes, enums, {@code BigDecimal}s,
 * {@code BigInteger}s, {@code UUID}s, {@code URI}s, files, or dates and times of the JDK. A key of any other type
 * is sorted by its {@code compareTo}, which is slower.
 *
 * <p>It is immutable. The functions are called on objects that you added and on decoded
 * copies, so they may read only what the codec stores.
 *
 * @param <T> the objects
 */
public final class SortOrder<T> implements Comparator<T> {
    private final KeyChain<T> keys;

    private SortOrder(List<KeyLink> links) {
        keys = KeyChain.of(links);
    }

    private static <T> SortOrder<T> unordered() {
        return new SortOrder<>(List.of());
    }

    /** Orders by a key, smallest first. */
    public static <T, U extends Comparable<? super U>> SortOrder<T> by(Function<? super T, ? extends @Nullable U> key) {
        return SortOrder.<T>unordered().then(key, null, false);
    }

    /** Orders by a key, largest first. */
    public static <T, U extends Comparable<? super U>> SortOrder<T> byDescending(
            Function<? super T, ? extends @Nullable U> key) {
        return SortOrder.<T>unordered().then(key, null, true);
    }

    /**
     * Orders by a text, as a language does: by its {@link Collator#getCollationKey}. Later changes to {@code collator} have
     * no effect.
     */
    public static <T> SortOrder<T> by(Function<? super T, ? extends @Nullable String> key, Collator collator) {
        return SortOrder.<T>unordered().thenBy(key, collator);
    }

    /** As {@link #by(Function, Collator)}, from the end of the alphabet. */
    public static <T> SortOrder<T> byDescending(
            Function<? super T, ? extends @Nullable String> key, Collator collator) {
        return SortOrder.<T>unordered().thenByDescending(key, collator);
    }

    /** Breaks ties by another key, smallest first. */
    public <U extends Comparable<? super U>> SortOrder<T> thenBy(Function<? super T, ? extends @Nullable U> key) {
        return then(key, null, false);
    }

    /** Breaks ties by another key, largest first. */
    public <U extends Comparable<? super U>> SortOrder<T> thenByDescending(
            Function<? super T, ? extends @Nullable U> key) {
        return then(key, null, true);
    }

    /** Breaks ties as {@link #by(Function, Collator)} orders. */
    public SortOrder<T> thenBy(Function<? super T, ? extends @Nullable String> key, Collator collator) {
        return then(key, (Collator) collator.clone(), false);
    }

    /** Breaks ties as {@link #byDescending(Function, Collator)} orders. */
    public SortOrder<T> thenByDescending(Function<? super T, ? extends @Nullable String> key, Collator collator) {
        return then(key, (Collator) collator.clone(), true);
    }

    private SortOrder<T> then(Function<? super T, ?> key, @Nullable Collator collator, boolean descending) {
        List<KeyLink> links = new ArrayList<>(keys.links());
        links.add(KeyLink.of(requireNonNull(key, "key"), collator, descending));
        return new SortOrder<>(links);
    }

    /** Puts the nulls of the key that was named last before its other values. */
    public SortOrder<T> nullsFirst() {
        List<KeyLink> links = new ArrayList<>(keys.links());
        links.add(links.remove(links.size() - 1).nullsFirst());
        return new SortOrder<>(links);
    }

    /** Returns the exact opposite, in which nulls change ends too. Equal objects still keep their order in a sort. */
    @Override
    public SortOrder<T> reversed() {
        return new SortOrder<>(keys.reversed().links());
    }

    @Override
    public int compare(T left, T right) {
        return keys.compare(left, right);
    }

    KeyChain<T> keys() {
        return keys;
    }
}
