package io.ringsort.codec.internal.keys;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ComparatorKeys;
import io.ringsort.codec.internal.PrefixFree;
import java.text.Collator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Orders objects by one key after another, as a comparator and as sort keys.
 *
 * <pre>
 * a key   | 00, if it is a null that comes first | 02, if one that comes last | 01 and the value, inverted if descending |
 * </pre>
 */
public final class KeyChain<T> implements ComparatorKeys.Source<T> {
    private static final int NULL_FIRST = 0;
    private static final int PRESENT = 1;
    private static final int NULL_LAST = 2;

    /**
     * One key.
     *
     * @param collator null for the key's natural order; otherwise nobody else has it
     */
    public record Link<T>(
            Function<? super T, ?> key, @Nullable Collator collator, boolean descending, boolean nullsFirst) {
        @SuppressWarnings("unchecked") // the public methods take only keys that are comparable with one another
        int compare(T left, T right) {
            Object first = key.apply(left);
            Object second = key.apply(right);
            if (first == null || second == null) {
                int nullsLast = Boolean.compare(first == null, second == null);
                return nullsFirst ? -nullsLast : nullsLast;
            }
            Object lower = descending ? second : first;
            Object upper = descending ? first : second;
            if (collator == null) {
                return ((Comparable<Object>) lower).compareTo(upper);
            }
            return Arrays.compareUnsigned(collated(collator, (String) lower), collated(collator, (String) upper));
        }

        boolean append(T object, ByteSink out) {
            Object value = key.apply(object);
            if (value == null) {
                out.write(nullsFirst ? NULL_FIRST : NULL_LAST);
                return true;
            }
            out.write(PRESENT);
            int start = out.length();
            boolean whole =
                    collator == null ? ValueKeys.append(value, out) : appendCollated(collator, (String) value, out);
            if (descending) {
                PrefixFree.invert(out, start);
            }
            return whole;
        }

        private static boolean appendCollated(Collator collator, String text, ByteSink out) {
            byte[] bytes = collated(collator, text);
            ValueKeys.appendBytes(bytes, 0, bytes.length, out);
            return true;
        }

        /** Comparing uses these too, since the JDK's {@code compare} does not always agree with its keys. */
        private static byte[] collated(Collator collator, String text) {
            synchronized (collator) {
                return collator.getCollationKey(text).toByteArray();
            }
        }
    }

    private final List<Link<T>> links;

    public KeyChain(List<Link<T>> links) {
        this.links = new ArrayList<>(links);
    }

    public KeyChain<T> then(Link<T> next) {
        KeyChain<T> longer = new KeyChain<>(links);
        longer.links.add(next);
        return longer;
    }

    /** Changes the last key. */
    public KeyChain<T> nullsFirst() {
        Link<T> last = links.get(links.size() - 1);
        return new KeyChain<>(links.subList(0, links.size() - 1))
                .then(new Link<>(last.key(), last.collator(), last.descending(), true));
    }

    @Override
    public KeyChain<T> reversed() {
        return new KeyChain<>(links.stream()
                .map(link -> new Link<T>(link.key(), link.collator(), !link.descending(), !link.nullsFirst()))
                .toList());
    }

    @Override
    public int compare(T left, T right) {
        int order = 0;
        for (int i = 0; order == 0 && i < links.size(); i++) {
            order = links.get(i).compare(left, right);
        }
        return order;
    }

    @Override
    public boolean appendSortKey(T object, ByteSink out) {
        for (int i = 0; i < links.size(); i++) {
            if (!links.get(i).append(object, out)) {
                return false;
            }
        }
        return true;
    }
}
