package io.ringsort.codec.internal.keys;

import io.ringsort.codec.internal.ComparatorKeys;
import io.ringsort.codec.internal.keys.KeyLink.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A comparator, and the keys that it compares in turn. Two chains are equal if their comparators are. */
public final class KeyChain<T> implements ComparatorKeys.Source<T> {
    private final List<KeyLink> links;
    private final Comparator<? super T> comparator;

    /** Whether an object is refused as it is added if its first key throws, and not by the first comparison. */
    private final boolean eager;

    KeyChain(List<KeyLink> links, Comparator<? super T> comparator, boolean eager) {
        this.links = List.copyOf(links);
        this.comparator = comparator;
        this.eager = eager;
    }

    /** Returns the order of links that came from {@link KeyLink#of}. */
    public static <T> KeyChain<T> of(List<KeyLink> links) {
        KeyLink[] inTurn = links.toArray(new KeyLink[0]);
        Comparator<T> comparator = (left, right) -> {
            int order = 0;
            for (int i = 0; order == 0 && i < inTurn.length; i++) {
                order = inTurn[i].compare(left, right);
            }
            return order;
        };
        return new KeyChain<>(links, comparator, true);
    }

    public List<KeyLink> links() {
        return links;
    }

    /** Returns the comparator that a user gave, if {@code order} stands for one, or else {@code order}. */
    static Comparator<?> original(Comparator<?> order) {
        return order instanceof KeyChain<?> chain ? chain.comparator : order;
    }

    KeyChain<T> then(Comparator<? super T> next) {
        List<KeyLink> both = new ArrayList<>(links);
        both.addAll(next instanceof KeyChain<?> chain ? chain.links : List.of(KeyLink.ofItself(Kind.OPAQUE, next)));
        return new KeyChain<>(both, thenComparing(next), eager);
    }

    @Override
    public KeyChain<T> reversed() {
        return new KeyChain<>(links.stream().map(KeyLink::reversed).toList(), comparator.reversed(), eager);
    }

    @Override
    public int compare(T left, T right) {
        return comparator.compare(left, right);
    }

    @Override
    public ComparatorKeys.Writer<T> newWriter() {
        return ChainWriter.forOneSort(links, eager);
    }

    /** Returns a writer that gives objects which tie the same bytes in any JVM, or null if it would give all objects the same. */
    ComparatorKeys.@Nullable Writer<T> newTieWriter() {
        Kind first = firstKind(links);
        return first == Kind.OPAQUE || first == Kind.COLLATOR ? null : ChainWriter.forTies(links, eager);
    }

    /** Returns the kind of the first link that orders more than nulls. */
    static Kind firstKind(List<KeyLink> links) {
        for (KeyLink link : links) {
            if (link.kind() != Kind.NONE) {
                return link.kind();
            }
        }
        return Kind.NONE;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeyChain<?> chain && comparator.equals(chain.comparator);
    }

    @Override
    public int hashCode() {
        return comparator.hashCode();
    }
}
