package io.ringsort.codec;

import io.ringsort.codec.internal.types.Containers;
import io.ringsort.codec.internal.types.Part;
import io.ringsort.codec.internal.types.Scalars;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Finds the codec of a type, and of every type inside it. One instance makes one codec. */
final class TypeWalk {
    static final int MAX_DEPTH = 64;

    /**
     * Where the walk is.
     *
     * @param path the names of the components that lead here, with dots between
     * @param bindings what the innermost record's type variables stand for, each with the place where that was said
     */
    private record Place(String path, int depth, List<Class<?>> records, Map<Type, Bound> bindings) {
        Place deeper() {
            return new Place(path, depth + 1, records, bindings);
        }
    }

    private record Bound(Type type, Place place) {}

    private final Class<?> root;
    private final Map<Class<?>, Codec<?>> given;
    private final Set<String> nullable;
    private final Set<String> paths = new LinkedHashSet<>();

    TypeWalk(Class<?> root, Map<Class<?>, Codec<?>> given, Set<String> nullable) {
        this.root = root;
        this.given = given;
        this.nullable = nullable;
    }

    Codec<?> codec(List<String> orderBy) {
        Place start = new Place("", 0, List.of(), Map.of());
        Codec<?> codec = root.isRecord() ? recordCodec(root, root, orderBy, start) : codecOf(boxed(root), root, start);
        for (String name : nullable) {
            if (!paths.contains(name)) {
                throw new IllegalArgumentException(
                        root.getName() + " has no component " + name + " that can be null, only " + paths);
            }
        }
        return codec;
    }

    private <R> Codec<R> recordCodec(Class<R> type, Type generic, List<String> orderBy, Place place) {
        Map<Type, Bound> bindings = new HashMap<>();
        if (generic instanceof ParameterizedType applied) {
            for (int i = 0; i < type.getTypeParameters().length; i++) {
                bindings.put(type.getTypeParameters()[i], new Bound(applied.getActualTypeArguments()[i], place));
            }
        } else if (place.records().contains(type)) { // a generic one may hold itself with other arguments
            throw new IllegalArgumentException(type.getName() + " contains itself; write its codec with Codecs.of");
        }
        List<Class<?>> records = Stream.concat(place.records().stream(), Stream.<Class<?>>of(type))
                .toList();
        List<Part> parts = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            String path = (place.path().isEmpty() ? "" : place.path() + ".") + component.getName();
            if (!component.getType().isPrimitive()) {
                paths.add(path);
            }
            parts.add(partOf(component.getGenericType(), new Place(path, place.depth() + 1, records, bindings), true));
        }
        return new RecordCodec<>(type, parts, orderBy, place.depth() > 0);
    }

    private Part partOf(Type type, Place place, boolean isComponent) {
        if (place.depth() > MAX_DEPTH) {
            throw new IllegalArgumentException(root.getName() + " nests its types more than " + MAX_DEPTH + " deep");
        }
        if (type instanceof WildcardType wildcard) {
            return partOf(wildcard.getUpperBounds()[0], place, isComponent);
        }
        Bound bound = place.bindings().get(type);
        if (bound != null) {
            return partOf(
                    bound.type(),
                    new Place(
                            place.path(),
                            place.depth(),
                            place.records(),
                            bound.place().bindings()),
                    isComponent);
        }
        Class<?> raw = rawClassOf(type, place);
        Codec<?> users = given.get(raw);
        if (users != null) {
            return Part.given(users);
        }
        Codec<?> codec = codecOf(boxed(raw), type, place);
        // Release 1.0.0 wrote these with no room for a null.
        boolean tight = raw.isRecord()
                || MethodType.methodType(raw).unwrap().returnType().isPrimitive();
        if (isComponent && tight && !nullable.contains(place.path())) {
            return Part.required(
                    codec,
                    place.path() + " is null; to allow that, make the codec with Codecs.recordBuilder("
                            + root.getSimpleName() + ".class).nullable(\"" + place.path() + "\")");
        }
        return Part.nullable(codec);
    }

    private Class<?> rawClassOf(Type type, Place place) {
        if ((type instanceof ParameterizedType applied ? applied.getRawType() : type) instanceof Class<?> raw) {
            return raw;
        }
        throw unsupported(type, place);
    }

    private static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    private Codec<?> codecOf(Class<?> raw, Type type, Place place) {
        Codec<?> scalar = Scalars.of(raw);
        if (scalar != null) {
            return scalar;
        }
        if (raw.isRecord()) {
            return recordCodec(raw, type, List.of(), place);
        }
        if (raw.isArray() && raw.getComponentType().isPrimitive()) {
            return Containers.array(raw, codecOf(boxed(raw.getComponentType()), type, place));
        }
        if (!(type instanceof ParameterizedType applied)) {
            throw unsupported(type, place);
        }
        IntFunction<Part> element = i -> partOf(applied.getActualTypeArguments()[i], place.deeper(), false);
        if (raw == Optional.class) {
            return Containers.optional(element.apply(0));
        }
        if (List.class.isAssignableFrom(raw) && raw.isAssignableFrom(ArrayList.class)) {
            return Containers.list(element.apply(0));
        }
        if (Set.class.isAssignableFrom(raw) && raw.isAssignableFrom(LinkedHashSet.class)) {
            return Containers.set(element.apply(0));
        }
        if (Map.class.isAssignableFrom(raw) && raw.isAssignableFrom(LinkedHashMap.class)) {
            return Containers.map(element.apply(0), element.apply(1));
        }
        throw unsupported(type, place);
    }

    private IllegalArgumentException unsupported(Type type, Place place) {
        String where = place.path().isEmpty() ? "" : ", in component " + place.path() + " of " + root.getName();
        String remedy = place.path().isEmpty()
                ? "write one with Codecs.of"
                : "give one to Codecs.recordBuilder(...).with(type, codec)";
        return new IllegalArgumentException("no built-in codec for " + type.getTypeName() + where + "; " + remedy);
    }
}
