package io.ringsort.codec;

import io.ringsort.codec.internal.types.Containers;
import io.ringsort.codec.internal.types.Fields;
import io.ringsort.codec.internal.types.Part;
import io.ringsort.codec.internal.types.ResolvedType;
import io.ringsort.codec.internal.types.Scalars;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the codec of a type, and of every type inside it. One instance makes one codec. The subclasses say which further types
 * there are, and what may be null.
 */
abstract sealed class TypeWalk permits RecordWalk, ClassWalk {
    static final int MAX_DEPTH = 64;

    /**
     * Where the walk is.
     *
     * @param path the names of the fields that lead here, with dots between
     */
    record Place(String path, int depth) {
        static final Place ROOT = new Place("", 0);

        Place field(String name) {
            return new Place(path.isEmpty() ? name : path + "." + name, depth + 1);
        }

        Place element() {
            return new Place(path, depth + 1);
        }
    }

    final Class<?> root;
    final Map<Class<?>, Codec<?>> given;

    TypeWalk(Class<?> root, Map<Class<?>, Codec<?>> given) {
        this.root = root;
        this.given = given;
    }

    /** Returns the codec of a type that is no scalar, array of primitives or {@code Optional}. */
    abstract Codec<?> otherCodec(ResolvedType type, Place place);

    abstract Part fieldPart(ResolvedType type, Place place);

    IllegalArgumentException tooDeep(Place place) {
        return new IllegalArgumentException(root.getName() + " nests its types more than " + MAX_DEPTH + " deep");
    }

    /** Returns the part of a value that may be null. */
    Part partOf(ResolvedType type, Place place) {
        Codec<?> users = given.get(type.raw());
        return users != null ? Part.given(users) : Part.nullable(codecOf(type, place));
    }

    final Codec<?> codecOf(ResolvedType type, Place place) {
        if (place.depth() > MAX_DEPTH) {
            throw tooDeep(place);
        }
        Class<?> raw = MethodType.methodType(type.raw()).wrap().returnType();
        Codec<?> scalar = Scalars.of(raw);
        if (scalar != null) {
            return scalar;
        }
        if (raw.isArray() && raw.getComponentType().isPrimitive()) {
            return Containers.array(raw, Part.required(codecOf(type.argument(0), place), ""));
        }
        return raw == Optional.class
                ? Containers.optional(partOf(type.argument(0), place.element()))
                : otherCodec(type, place);
    }

    final List<Part> partsOf(Fields fields, ResolvedType type, Place place) {
        List<Part> parts = new ArrayList<>();
        for (Fields.Member member : fields.members()) {
            ResolvedType declared = type.supertype(member.owner()).resolve(member.genericType());
            parts.add(fieldPart(declared, place.field(member.name())));
        }
        return parts;
    }
}
