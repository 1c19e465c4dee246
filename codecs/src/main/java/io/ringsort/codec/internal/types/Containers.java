package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.SortKeyOrder;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The codecs of types that hold other values. All but an {@code Optional} are a VInt count, and then the elements. */
public final class Containers {
    private Containers() {}

    /**
     * Returns the codec of a set, or of any other collection as a list.
     *
     * @param type the declared type, which {@code empty} makes and a codec of {@code C} stands for
     */
    @SuppressWarnings("unchecked") // as it says
    public static <T, C extends Collection<T>> ValueCodec<C> collection(
            Class<?> type, Supplier<? extends C> empty, Part element) {
        boolean isSet = Set.class.isAssignableFrom(type);
        return new ValueCodec<C>(
                (Class<C>) type,
                (isSet ? "Set<" : "List<") + element.description() + ">",
                KeyLayout.OTHER,
                // A copy is counted, since a concurrent collection's size need not be what its iterator gives.
                (collection, out) -> writeAll(collection.toArray(), element, out),
                in -> readAll(empty.get(), element, in),
                isSet ? ValueCodec.noOrder(type) : () -> inSequence(element),
                isSet
                        ? set -> set.stream().mapToInt(element::hash).sum()
                        : list -> hashInOrder(list.toArray(), element),
                List.of(element));
    }

    /** As {@link #collection}, for a map. */
    @SuppressWarnings("unchecked") // as there
    public static <K, V> ValueCodec<Map<K, V>> map(Class<?> type, Supplier<Map<K, V>> empty, Part key, Part value) {
        return new ValueCodec<Map<K, V>>(
                (Class<Map<K, V>>) type,
                "Map<" + key.description() + "," + value.description() + ">",
                KeyLayout.OTHER,
                (map, out) -> writeEntries(map, key, value, out),
                in -> readEntries(empty.get(), key, value, in),
                ValueCodec.noOrder(type),
                map -> map.entrySet().stream()
                        .mapToInt(entry -> key.hash(entry.getKey()) ^ value.hash(entry.getValue()))
                        .sum(),
                List.of(key, value));
    }

    /** An entry is stored, and sorts, as a record of its key and value. */
    @SuppressWarnings("unchecked") // the type is that of what make returns
    static ValueCodec<Map.Entry<?, ?>> entry(
            Class<?> type, BiFunction<@Nullable Object, @Nullable Object, Map.Entry<?, ?>> make, Part key, Part value) {
        Components.Named first = new Components.Named("key", key);
        Components.Named second = new Components.Named("value", value);
        return new ValueCodec<Map.Entry<?, ?>>(
                (Class<Map.Entry<?, ?>>) type,
                "record(key:" + key.description() + ",value:" + value.description() + ")",
                KeyLayout.OTHER,
                (entry, out) -> {
                    first.write(entry.getKey(), out);
                    second.write(entry.getValue(), out);
                },
                in -> make.apply(key.read(in), value.read(in)),
                () -> RawComparators.composite(
                        key.order(key.codec().comparator()),
                        value.order(value.codec().comparator())),
                entry -> 31 * key.hash(entry.getKey()) + value.hash(entry.getValue()),
                List.of(key, value));
    }

    /** An empty one is stored, and sorts, as a null element. */
    public static <T> Codec<Optional<T>> optional(Part element) {
        return new ValueCodec<Optional<T>>(
                Optional.class,
                "Optional<" + element.description() + ">",
                KeyLayout.OTHER,
                (optional, out) -> element.write(optional.orElse(null), out),
                in -> Optional.ofNullable(Containers.<T>read(element, in)),
                () -> new SortKeyOrder(KeyLayout.OTHER, element.field()),
                optional -> element.hash(optional.orElse(null)),
                List.of(element));
    }

    public static <A> ValueCodec<A> array(Class<A> type, Part element) {
        boolean primitive = type.getComponentType().isPrimitive();
        return new ValueCodec<A>(
                type,
                "Array<" + element.description() + ">",
                KeyLayout.OTHER,
                primitive
                        ? (array, out) -> writePrimitives(array, element, out)
                        : (array, out) -> writeAll((Object[]) array, element, out),
                in -> {
                    int length = readCount(in);
                    A array = type.cast(Array.newInstance(type.getComponentType(), length));
                    for (int i = 0; i < length; i++) {
                        readInto(array, i, element, in);
                    }
                    return array;
                },
                () -> inSequence(element),
                primitive ? null : array -> hashInOrder((Object[]) array, element),
                List.of(element));
    }

    /** Reflection takes a native call for each element, so the arrays that tend to be long do without it. */
    private static void writePrimitives(Object array, Part element, Encoder out) throws IOException {
        int length = Array.getLength(array);
        out.writeVLong(length);
        for (int i = 0; i < length; i++) {
            if (array instanceof int[] ints) {
                out.writeInt(ints[i]);
            } else if (array instanceof long[] longs) {
                out.writeLong(longs[i]);
            } else if (array instanceof float[] floats) {
                out.writeFloat(floats[i]);
            } else if (array instanceof double[] doubles) {
                out.writeDouble(doubles[i]);
            } else {
                element.write(Array.get(array, i), out);
            }
        }
    }

    private static void readInto(Object array, int index, Part element, Decoder in) throws IOException {
        if (array instanceof Object[] objects) {
            objects[index] = element.read(in);
        } else if (array instanceof int[] ints) {
            ints[index] = in.readInt();
        } else if (array instanceof long[] longs) {
            longs[index] = in.readLong();
        } else if (array instanceof float[] floats) {
            floats[index] = in.readFloat();
        } else if (array instanceof double[] doubles) {
            doubles[index] = in.readDouble();
        } else {
            Array.set(array, index, element.read(in));
        }
    }

    private static int hashInOrder(Object[] elements, Part element) {
        return Arrays.stream(elements).mapToInt(element::hash).reduce(1, (hash, next) -> 31 * hash + next);
    }

    /** An element takes a byte at least, so a damaged count allocates little. */
    public static int readCount(Decoder in) {
        return ByteSource.checkLength(in.readVInt(), in.remaining());
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // the part was made for this type
    private static <T> @Nullable T read(Part element, Decoder in) throws IOException {
        return (T) element.read(in);
    }

    private static void writeAll(Object[] elements, Part element, Encoder out) throws IOException {
        out.writeVLong(elements.length);
        for (int i = 0; i < elements.length; i++) {
            try {
                element.write(elements[i], out);
            } catch (FieldException e) {
                throw e.within("[" + i + "]");
            }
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
            try {
                key.write(entry.getKey(), out);
                value.write(entry.getValue(), out);
            } catch (FieldException e) {
                // Any other key may be the one that failed, and contain itself.
                boolean printable = entry.getKey() instanceof String
                        || entry.getKey() instanceof Number
                        || entry.getKey() instanceof Enum<?>;
                throw e.within("[" + (printable ? entry.getKey() : "") + "]");
            }
            count--;
        }
        if (count != 0) {
            throw new CodecException("a map changed while it was being written");
        }
    }

    private static <K, V> Map<K, V> readEntries(Map<K, V> map, Part key, Part value, Decoder in) throws IOException {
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

    /** Orders as a dictionary does: a 1 comes before each element, and a 0 after the last. */
    private static RawComparator inSequence(Part element) {
        SortKeyOrder.Field field = element.field();
        return new SortKeyOrder(KeyLayout.OTHER, (key, out, last) -> {
            for (int left = readCount(key); left > 0; left--) {
                out.write(1);
                field.append(key, out, false);
            }
            out.write(0);
        });
    }
}
