package io.ringsort.codec.internal.keys;

import io.ringsort.codec.internal.keys.JdkComparators.Call;
import io.ringsort.codec.internal.keys.KeyLink.Kind;
import io.ringsort.codec.internal.keys.KeyLink.Nulls;
import java.text.RuleBasedCollator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Turns a comparator that was put together by the JDK's methods into a flat list of the keys that it compares. */
public final class ChainReader {
    /** Bounds the stack and the time. What is left of a longer chain is opaque. */
    private static final int MAX_COMPARATORS = 512;

    private final Function<Comparator<?>, @Nullable KeyChain<?>> sortOrders;
    private @Nullable JdkComparators jdk;
    private int comparators;

    private ChainReader(Function<Comparator<?>, @Nullable KeyChain<?>> sortOrders) {
        this.sortOrders = sortOrders;
    }

    /**
     * Returns {@code order} as a {@link KeyChain}, or as it is if no sort key could start with anything.
     *
     * @param type of the objects
     * @param sortOrders gives the chain of a {@code SortOrder}, and null for any other comparator
     */
    public static <T> Comparator<T> seeThrough(
            Comparator<T> order, Class<?> type, Function<Comparator<?>, @Nullable KeyChain<?>> sortOrders) {
        List<KeyLink> links = new ChainReader(sortOrders).read(order);
        KeyLink first = links.get(0);
        boolean ownCompareTo =
                first.kind() == Kind.NATURAL && first.key() == KeyLink.ITSELF && !ValueKeys.mayTake(type);
        return ownCompareTo || KeyChain.firstKind(links) == Kind.OPAQUE ? order : new KeyChain<>(links, order, false);
    }

    /** Returns one link or more. */
    private List<KeyLink> read(Object argument) {
        Comparator<?> order = (Comparator<?>) argument;
        KeyChain<?> sortOrder = sortOrders.apply(order);
        if (sortOrder != null) {
            return sortOrder.links();
        }
        if (argument == Comparator.naturalOrder()) {
            return natural();
        }
        if (argument == Comparator.reverseOrder()) {
            return reversed(natural());
        }
        if (argument == String.CASE_INSENSITIVE_ORDER) {
            return List.of(KeyLink.ofItself(Kind.IGNORING_CASE, null));
        }
        if (order.getClass() == RuleBasedCollator.class) {
            return List.of(KeyLink.ofItself(Kind.COLLATOR, (Comparator<?>) ((RuleBasedCollator) argument).clone()));
        }
        Call call = order.getClass().getClassLoader() == null && ++comparators <= MAX_COMPARATORS
                ? jdk().callOf(order)
                : null;
        return call == null ? List.of(KeyLink.ofItself(Kind.OPAQUE, order)) : read(call.factory(), call.arguments());
    }

    @SuppressWarnings("unchecked") // the factory says what its arguments are
    private List<KeyLink> read(JdkComparators.Factory factory, List<Object> arguments) {
        Object first = arguments.isEmpty() ? this : arguments.get(0);
        return switch (factory) {
            case THEN_COMPARING -> concat(read(first), read(arguments.get(1)));
            case COMPARING -> by((Function<Object, ?>) first, natural());
            case COMPARING_WITH -> by((Function<Object, ?>) first, read(arguments.get(1)));
            case COMPARING_INT -> by(((ToIntFunction<Object>) first)::applyAsInt, natural());
            case COMPARING_LONG -> by(((ToLongFunction<Object>) first)::applyAsLong, natural());
            case COMPARING_DOUBLE -> by(((ToDoubleFunction<Object>) first)::applyAsDouble, natural());
            case BY_KEY -> by(ChainReader::keyOf, natural());
            case BY_KEY_WITH -> by(ChainReader::keyOf, read(first));
            case BY_VALUE -> by(ChainReader::valueOf, natural());
            case BY_VALUE_WITH -> by(ChainReader::valueOf, read(first));
            case REVERSED -> reversed(read(first));
            case NULLS_FIRST -> withNulls(Nulls.FIRST, arguments.isEmpty() ? List.of() : read(first));
            case NULLS_LAST -> withNulls(Nulls.LAST, arguments.isEmpty() ? List.of() : read(first));
        };
    }

    /** Its examples take a cold JVM tens of milliseconds, which a user's own comparator need not wait for. */
    private JdkComparators jdk() {
        if (jdk == null) {
            jdk = new JdkComparators();
        }
        return jdk;
    }

    private static Object keyOf(Object entry) {
        return ((Map.Entry<?, ?>) entry).getKey();
    }

    private static Object valueOf(Object entry) {
        return ((Map.Entry<?, ?>) entry).getValue();
    }

    private static List<KeyLink> natural() {
        return List.of(KeyLink.ofItself(Kind.NATURAL, null));
    }

    private static List<KeyLink> reversed(List<KeyLink> links) {
        List<KeyLink> opposite = new ArrayList<>(links);
        opposite.replaceAll(KeyLink::reversed);
        return opposite;
    }

    @SuppressWarnings("unchecked") // the function gets what the comparator would give it, a null included
    private static List<KeyLink> by(Function<Object, ?> key, List<KeyLink> ofKey) {
        List<KeyLink> links = new ArrayList<>(ofKey);
        links.replaceAll(link -> link.inside((Function<@Nullable Object, @Nullable Object>) key));
        return links;
    }

    /** The first link takes the nulls if it orders the object itself, which saves calling a key function twice. */
    private static List<KeyLink> withNulls(Nulls place, List<KeyLink> ofValues) {
        boolean firstTakesThem = !ofValues.isEmpty() && ofValues.get(0).key() == KeyLink.ITSELF;
        List<KeyLink> links = concat(firstTakesThem ? List.of() : List.of(KeyLink.ofItself(Kind.NONE, null)), ofValues);
        links.set(0, links.get(0).withNulls(place, links.size() - 1));
        return links;
    }

    private static List<KeyLink> concat(List<KeyLink> first, List<KeyLink> second) {
        List<KeyLink> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
