package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparators;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.AbstractMap.SimpleEntry;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The collections and maps that {@code ofClass} takes: which class each comes back as, and which would lose more than its class. */
@SuppressWarnings("JdkObsolete") // users' classes have them
public final class JdkCollections {
    // A field gets the first of these that fits its type.
    private static final List<Supplier<Collection<Object>>> COLLECTIONS = List.of(
            ArrayList::new,
            LinkedHashSet::new,
            TreeSet::new,
            LinkedList::new,
            ArrayDeque::new,
            PriorityQueue::new,
            Vector::new,
            Stack::new,
            CopyOnWriteArrayList::new,
            CopyOnWriteArraySet::new,
            ConcurrentSkipListSet::new,
            ConcurrentLinkedQueue::new,
            ConcurrentLinkedDeque::new);

    private static final List<Supplier<Map<Object, Object>>> MAPS = List.of(
            LinkedHashMap::new, TreeMap::new, ConcurrentHashMap::new, ConcurrentSkipListMap::new, Hashtable::new);

    /** Why the elements of a class are not all of it, if they are not. */
    private static final ClassValue<Optional<String>> LOSS = new ClassValue<>() {
        @Override
        protected Optional<String> computeValue(Class<?> type) {
            if (IdentityHashMap.class.isAssignableFrom(type)) {
                return Optional.of("its keys' identity");
            }
            if (Fields.lineage(type).anyMatch(JdkCollections::holdsElements)) {
                return Fields.lineage(type)
                        .filter(owner -> !Fields.isJdks(owner))
                        .flatMap(Fields::declaredBy)
                        .filter(field -> !field.isSynthetic() && !Modifier.isTransient(field.getModifiers()))
                        .map(Field::getName)
                        .findFirst()
                        .map(name -> "its field " + name);
            }
            boolean equalByElements = List.class.isAssignableFrom(type)
                    || Set.class.isAssignableFrom(type)
                    || Map.class.isAssignableFrom(type);
            return equalByElements ? Optional.empty() : Optional.of("its class");
        }
    };

    /** Whether a class is a view, unmodifiable or synchronized for instance, that may hide how its keys are compared. */
    private static final ClassValue<Boolean> IS_VIEW = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return type.getNestHost() == Collections.class || type.getNestHost() == IdentityHashMap.class;
        }
    };

    private JdkCollections() {}

    private static boolean holdsElements(Class<?> type) {
        return Fields.isJdks(type) && type != Object.class && !Modifier.isAbstract(type.getModifiers());
    }

    /**
     * Returns null for a type that is no collection, map or entry of the JDK, or that no known class fits.
     *
     * @param parts gives the part for each type argument, and is asked once for each, in order
     */
    public static @Nullable Codec<?> codec(ResolvedType type, Function<ResolvedType, Part> parts) {
        Class<?> raw = type.raw();
        if (raw == Map.Entry.class || raw == SimpleEntry.class || raw == SimpleImmutableEntry.class) {
            return Containers.entry(
                    raw,
                    raw == SimpleImmutableEntry.class ? SimpleImmutableEntry::new : SimpleEntry::new,
                    parts.apply(type.argument(0)),
                    parts.apply(type.argument(1)));
        }
        if (Map.class.isAssignableFrom(raw)) {
            return map(raw, type.supertype(Map.class), parts);
        }
        if (!Iterable.class.isAssignableFrom(raw)) {
            return null;
        }
        ResolvedType argument = type.supertype(Iterable.class).argument(0);
        Supplier<Collection<Object>> empty =
                raw == EnumSet.class && argument.raw().isEnum()
                        ? enumSets(argument.raw())
                        : firstThatFits(COLLECTIONS, raw);
        if (empty == null) {
            return null;
        }
        Part element = guardedIfSorted(parts.apply(argument), empty.get());
        if (!raw.isAssignableFrom(ArrayList.class) || !raw.isAssignableFrom(LinkedHashSet.class)) {
            return collection(raw, empty, element);
        }
        // A list is never equal to a set, so a Collection keeps which of the two it was.
        return OneOf.codec(
                raw,
                List.of(
                        OneOf.Variant.of("List", collection(Collection.class, ArrayList::new, element)),
                        OneOf.Variant.of("Set", collection(Set.class, LinkedHashSet::new, element))),
                "which is no Collection; copy it into a list");
    }

    /** The copies are sorted again as they are read, so their {@code compareTo} must not need a transient field. */
    @SuppressWarnings("unchecked") // such a collection holds only comparable elements
    private static Part guardedIfSorted(Part part, Object empty) {
        if (!(empty instanceof SortedSet<?> || empty instanceof SortedMap<?, ?> || empty instanceof PriorityQueue<?>)) {
            return part;
        }
        Comparator<Object> natural = (left, right) -> ((Comparable<Object>) left).compareTo(right);
        Codec<Object> guarded = Transients.guard(part.codec(), RawComparators.decoding(part.codec(), natural));
        return new Part(guarded, part.nulls(), part.ifNull());
    }

    private static Codec<?> collection(Class<?> type, Supplier<Collection<Object>> empty, Part element) {
        return Containers.collection(type, empty, element).checkedBy(value -> check(value, type));
    }

    private static @Nullable Codec<?> map(Class<?> raw, ResolvedType map, Function<ResolvedType, Part> parts) {
        Class<?> key = map.argument(0).raw();
        Supplier<Map<Object, Object>> empty =
                raw == EnumMap.class && key.isEnum() ? enumMaps(key) : firstThatFits(MAPS, raw);
        return empty == null
                ? null
                : Containers.map(
                                raw,
                                empty,
                                guardedIfSorted(parts.apply(map.argument(0)), empty.get()),
                                parts.apply(map.argument(1)))
                        .checkedBy(value -> check(value, raw));
    }

    private static <C> @Nullable Supplier<C> firstThatFits(List<Supplier<C>> kinds, Class<?> declared) {
        return kinds.stream()
                .filter(kind -> declared.isInstance(kind.get()))
                .findFirst()
                .orElse(null);
    }

    @SuppressWarnings("unchecked") // only its constants are added
    private static <E extends Enum<E>> Supplier<Collection<Object>> enumSets(Class<?> element) {
        Class<E> type = (Class<E>) element;
        return () -> (Collection<Object>) (Collection<?>) EnumSet.noneOf(type);
    }

    @SuppressWarnings("unchecked") // only its constants are added
    private static <E extends Enum<E>> Supplier<Map<Object, Object>> enumMaps(Class<?> key) {
        Class<E> type = (Class<E>) key;
        return () -> (Map<Object, Object>) (Map<?, ?>) new EnumMap<>(type);
    }

    private static void check(Object value, Class<?> declared) {
        if (value.getClass() == ArrayList.class) {
            return;
        }
        Comparator<?> comparator = comparatorOf(value);
        String loss = LOSS.get(value.getClass()).orElse(null);
        if (comparator != null && !comparator.equals(Comparator.naturalOrder())) {
            loss = "its comparator";
        } else if ((value instanceof PriorityQueue<?> || value instanceof PriorityBlockingQueue<?>)
                && declared != PriorityQueue.class) {
            loss = "its priorities";
        } else if (value instanceof Properties table && !table.keySet().containsAll(table.stringPropertyNames())) {
            loss = "its defaults";
        } else if (loss == null && mergesKeys(value, declared)) {
            loss = "elements or keys that are equal to each other";
        }
        if (loss != null) {
            throw new FieldException("this " + value.getClass().getName() + " would lose " + loss
                    + "; copy it into a plain list, set or map, or " + FieldException.GIVE_A_CODEC);
        }
    }

    private static @Nullable Comparator<?> comparatorOf(Object value) {
        if (value instanceof SortedSet<?> set) {
            return set.comparator();
        }
        if (value instanceof SortedMap<?, ?> map) {
            return map.comparator();
        }
        if (IS_VIEW.get(value.getClass())) {
            Spliterator<?> keys = keysOf(value).spliterator();
            return keys.hasCharacteristics(Spliterator.SORTED) ? keys.getComparator() : null;
        }
        return value instanceof PriorityQueue<?> queue ? queue.comparator() : null;
    }

    /** Returns whether a set or map that need not go by {@code equals} would be smaller as one that does. */
    private static boolean mergesKeys(Object value, Class<?> declared) {

        boolean suspect =
                value instanceof SortedSet<?> || value instanceof SortedMap<?, ?> || IS_VIEW.get(value.getClass());
        if (!suspect || SortedSet.class.isAssignableFrom(declared) || SortedMap.class.isAssignableFrom(declared)) {
            return false;
        }
        Object[] keys = keysOf(value).toArray();
        return keys.length > 1 && new HashSet<>(Arrays.asList(keys)).size() < keys.length;
    }

    private static Set<?> keysOf(Object value) {
        return value instanceof Map<?, ?> map ? map.keySet() : value instanceof Set<?> set ? set : Set.of();
    }
}
