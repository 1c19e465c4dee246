package io.ringsort.codec;

import io.ringsort.codec.internal.types.Containers;
import io.ringsort.codec.internal.types.Fields;
import io.ringsort.codec.internal.types.Part;
import io.ringsort.codec.internal.types.ResolvedType;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/** The rules of {@link Codecs#ofRecord} and {@link Codecs#ofType}. */
final class RecordWalk extends TypeWalk {
    private final Set<String> nullable;
    private final Set<String> paths = new LinkedHashSet<>();
    private final List<Class<?>> enclosing = new ArrayList<>();

    RecordWalk(Class<?> root, Map<Class<?>, Codec<?>> given, Set<String> nullable) {
        super(root, given);
        this.nullable = nullable;
    }

    Codec<?> codec(List<String> orderBy) {
        ResolvedType type = ResolvedType.of(root);
        Codec<?> codec = root.isRecord() ? recordCodec(type, orderBy, Place.ROOT) : codecOf(type, Place.ROOT);
        for (String name : nullable) {
            if (!paths.contains(name)) {
                throw new IllegalArgumentException(
                        root.getName() + " has no component " + name + " that can be null, only " + paths);
            }
        }
        return codec;
    }

    private Codec<?> recordCodec(ResolvedType type, List<String> orderBy, Place place) {
        // A generic one may hold itself with other arguments.
        if (type.arguments().isEmpty() && enclosing.contains(type.raw())) {
            throw new IllegalArgumentException(type + " contains itself; use Codecs.ofClass");
        }
        Fields fields = Fields.of(type.raw());
        enclosing.add(type.raw());
        List<Part> parts = partsOf(fields, type, place);
        enclosing.remove(enclosing.size() - 1);
        return new RecordCodec<>(fields, parts, orderBy, place.depth() > 0, false);
    }

    @Override
    Part fieldPart(ResolvedType type, Place place) {
        Class<?> raw = type.raw();
        if (!raw.isPrimitive()) {
            paths.add(place.path());
        }
        // Release 1.0.0 wrote these with no room for a null.
        boolean tight = raw.isRecord()
                || MethodType.methodType(raw).unwrap().returnType().isPrimitive();
        if (!tight || type.unbound() != null || given.containsKey(raw) || nullable.contains(place.path())) {
            return partOf(type, place);
        }
        return Part.required(
                codecOf(type, place),
                place.path() + " is null; to allow that, make the codec with Codecs.recordBuilder("
                        + root.getSimpleName() + ".class).nullable(\"" + place.path() + "\")");
    }

    @Override
    Part partOf(ResolvedType type, Place place) {
        if (type.unbound() != null) {
            throw unsupported(type, place);
        }
        return super.partOf(type, place);
    }

    @Override
    Codec<?> otherCodec(ResolvedType type, Place place) {
        Class<?> raw = type.raw();
        if (raw.isRecord()) {
            return recordCodec(type, List.of(), place);
        }
        if (type.arguments().isEmpty()) {
            throw unsupported(type, place);
        }
        IntFunction<Part> element = i -> partOf(type.argument(i), place.element());
        if (List.class.isAssignableFrom(raw) && raw.isAssignableFrom(ArrayList.class)) {
            return Containers.collection(List.class, ArrayList::new, element.apply(0));
        }
        if (Set.class.isAssignableFrom(raw) && raw.isAssignableFrom(LinkedHashSet.class)) {
            return Containers.collection(Set.class, LinkedHashSet::new, element.apply(0));
        }
        if (Map.class.isAssignableFrom(raw) && raw.isAssignableFrom(LinkedHashMap.class)) {
            return Containers.map(Map.class, LinkedHashMap::new, element.apply(0), element.apply(1));
        }
        throw unsupported(type, place);
    }

    private IllegalArgumentException unsupported(ResolvedType type, Place place) {
        String where = place.path().isEmpty() ? "" : ", in component " + place.path() + " of " + root.getName();
        String remedy = place.path().isEmpty()
                ? "write one with Codecs.of"
                : "give one to Codecs.recordBuilder(...).with(type, codec)";
        return new IllegalArgumentException(
                "no built-in codec for " + type + where + "; " + remedy + ", or use Codecs.ofClass");
    }
}
