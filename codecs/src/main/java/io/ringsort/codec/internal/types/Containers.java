package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.SortKeyOrder;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The codecs of types that hold other values. All but an {@code Optional} are a VInt count, and then the elements. */
public final class Containers {
    private Containers() {}

    public static <T> Codec<List<T>> list(Part element) {
        return new ValueCodec<List<T>>(
                List.class,
                "List<" + element.description() + ">",
                KeyLayout.OTHER,
                (list, out) -> writeAll(list, element, out),
                in -> readAll(new ArrayList<>(), element, in),
                () -> inSequence(element),
                list -> list.stream().mapToInt(element::hash).reduce(1, (hash, next) -> 31 * hash + next));
    }

    public static <T> Codec<Set<T>> set(Part element) {
        return new ValueCodec<Set<T>>(
                Set.class,
                "Set<" + element.description() + ">",
                KeyLayout.OTHER,
                (set, out) -> writeAll(set, element, out),
                in -> readAll(new LinkedHashSet<>(), element, in),
                ValueCodec.noOrder(Set.class),
                set -> set.stream().mapToInt(element::hash).sum());
    }

    public static <K, V> Codec<Map<K, V>> map(Part key, Part value) {
        return new ValueCodec<Map<K, V>>(
                Map.class,
                "Map<" + key.description() + "," + value.description() + ">",
                KeyLayout.OTHER,
                (map, out) -> writeEntries(map, key, value, out),
                in -> readEntries(key, value, in),
                ValueCodec.noOrder(Map.class),
                map -> map.entrySet().stream()
                        .mapToInt(entry -> key.hash(entry.getKey()) ^ value.hash(entry.getValue()))
                        .sum());
    }

    /** An empty one is stored, and sorts, as a null element. */
    public static <T> Codec<Optional<T>> optional(Part element) {
        return new ValueCodec<Optional<T>>(
                Optional.class,
                "Optional<" + element.description() + ">",
                KeyLayout.OTHER,
                (optional, out) -> element.write(optional.orElse(null), out),
                in -> Optional.ofNullable(Containers.<T>read(element, in)),
                () -> new SortKeyOrder(KeyLayout.OTHER, fieldOf(element)),
                optional -> element.hash(optional.orElse(null)));
    }

    /** Returns the codec of an array of primitives, whose boxes {@code element} writes. */
    public static <A> Codec<A> array(Class<A> type, Codec<?> element) {
        Part part = Part.required(element, "");
        return new ValueCodec<A>(
                type,
                "Array<" + part.description() + ">",
                KeyLayout.OTHER,
                (array, out) -> {
                    out.writeVLong(Array.getLength(array));
                    for (int i = 0, length = Array.getLength(array); i < length; i++) {
                        part.write(Array.get(array, i), out);
                    }
                },
                in -> {
                    int length = readCount(in);
                    A array = type.cast(Array.newInstance(type.getComponentType(), length));
                    for (int i = 0; i < length; i++) {
                        Array.set(array, i, part.read(in));
                    }
                    return array;
                },
                () -> inSequence(part),
                null);
    }

    /** An element takes a byte at least, so a damaged count allocates little. */
    private static int readCount(Decoder in) {
        return ByteSource.checkLength(in.readVInt(), in.remaining());
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // the part was made for this type
    private static <T> @Nullable T read(Part element, Decoder in) throws IOException {
        return (T) element.read(in);
    }

    /** A copy is counted, since a concurrent collection's size need not be what its iterator gives. */
    private static void writeAll(Collection<?> collection, Part element, Encoder out) throws IOException {
        Object[] elements = collection.toArray();
        out.writeVLong(elements.length);
        for (Object next : elements) {
            element.write(next, out);
        }
    }

    private static <T, C extends Collection<T>> C readAll(C collection, Part element, Decoder in) throws IOException {
        int count = readCount(in);
        for (int i = 0; i < count; i++) {
            collection.add(read(element, in));
        }
        checkNoneLost(count, collection.size());
        return collection;
    }

    private static void writeEntries(Map<?, ?> map, Part key, Part value, Encoder out) throws IOException {
        int count = map.size();
        out.writeVLong(count);
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            key.write(entry.getKey(), out);
            value.write(entry.getValue(), out);
            count--;
        }
        if (count != 0) {
            throw new CodecException("a map changed while it was being written");
        }
    }

    private static <K, V> Map<K, V> readEntries(Part key, Part value, Decoder in) throws IOException {
        Map<K, V> map = new LinkedHashMap<>();
        int count = readCount(in);
        for (int i = 0; i < count; i++) {
            map.put(read(key, in), read(value, in));
        }
        checkNoneLost(count, map.size());
        return map;
    }

    private static void checkNoneLost(int written, int read) {
        if (written != read) {
            throw new CodecException("a set or map of " + written + " has only " + read + " that are not equal");
        }
    }

    private static SortKeyOrder.Field fieldOf(Part element) {
        return SortKeyOrder.asField(element.order(element.codec().comparator()));
    }

    /** Orders as a dictionary does: a 1 comes before each element, and a 0 after the last. */
    private static RawComparator inSequence(Part element) {
        SortKeyOrder.Field field = fieldOf(element);
        return new SortKeyOrder(KeyLayout.OTHER, (key, out, last) -> {
            for (int left = readCount(key); left > 0; left--) {
                out.write(1);
                field.append(key, out, false);
            }
            out.write(0);
        });
    }
}
