package io.ringsort.codec;

import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.codec.internal.types.AnyValue;
import io.ringsort.codec.internal.types.Containers;
import io.ringsort.codec.internal.types.FieldException;
import io.ringsort.codec.internal.types.Fields;
import io.ringsort.codec.internal.types.ForwardingCodec;
import io.ringsort.codec.internal.types.JdkCollections;
import io.ringsort.codec.internal.types.JdkValues;
import io.ringsort.codec.internal.types.Nesting;
import io.ringsort.codec.internal.types.OneOf;
import io.ringsort.codec.internal.types.Part;
import io.ringsort.codec.internal.types.ResolvedType;
import io.ringsort.codec.internal.types.Transients;
import io.ringsort.codec.internal.types.ValueCodec;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rules of {@link Codecs#ofClass}. Each class is walked once, and gets a number: its description is {@code 3=record(...)} where
 * it first occurs, and {@code @3} after that, also inside itself.
 */
final class ClassWalk extends TypeWalk {
    /** A class whose walk has begun. */
    private static final class Definition {
        final int label;
        boolean containsItself;

        /** The transient fields of its classes, as far as the walk has come. */
        final List<String> transients = new ArrayList<>();

        /** Null until the walk has left the class. It is published through the final fields of the codecs that hold it. */
        @Nullable
        Codec<Object> codec;

        Definition(int label) {
            this.label = label;
        }

        Codec<Object> codec() {
            return Objects.requireNonNull(codec);
        }
    }

    /** Stands for a class inside itself. */
    private record Recursion(Codec<Object> codec, List<String> transientFields) implements ForwardingCodec<Object> {}

    /** A new codec starts out interpreted, so a program that sorts many short lists must meet the same one each time. */
    private static final ClassValue<Codec<?>> PLAIN = new ClassValue<>() {
        @Override
        protected Codec<?> computeValue(Class<?> type) {
            return new ClassWalk(type, Map.of(), List.of(), List.of()).walk();
        }
    };

    private final List<Class<?>> subclasses;
    private final List<String> orderBy;
    private final Map<ResolvedType, Definition> definitions = new HashMap<>();
    private final Set<Class<?>> usedSubclasses = new LinkedHashSet<>();

    ClassWalk(Class<?> root, Map<Class<?>, Codec<?>> given, List<Class<?>> subclasses, List<String> orderBy) {
        super(root, given);
        this.subclasses = subclasses;
        this.orderBy = orderBy;
    }

    /** A class of the JDK is given no codec to keep, which would keep this library's class loader alive. */
    Codec<?> codec() {
        return given.isEmpty() && subclasses.isEmpty() && orderBy.isEmpty() && !Fields.isJdks(root)
                ? PLAIN.get(root)
                : walk();
    }

    private Codec<?> walk() {
        ResolvedType type = ResolvedType.of(root);
        Codec<?> codec = given.containsKey(root) ? given.get(root) : codecOf(type, Place.ROOT);
        Definition definition = definitions.get(type);
        if (!orderBy.isEmpty()
                && (definition == null || !variantsOf(root, Place.ROOT).equals(List.of(root)))) {
            throw new IllegalArgumentException(
                    root.getTypeName() + " has no one list of fields to name " + orderBy + " from; set a comparator");
        }
        for (Class<?> subclass : subclasses) {
            if (!usedSubclasses.contains(subclass)) {
                throw new IllegalArgumentException(
                        root.getName() + " has no field that can hold a " + subclass.getName());
            }
        }
        if (definitions.isEmpty()) {
            return codec;
        }
        String description = "{" + KnownLayout.describe(codec) + "}";
        return definition == null
                ? new ClassCodec<>(codec, description, false)
                : new ClassCodec<>(definition.codec(), description, !orderBy.isEmpty());
    }

    @Override
    Part fieldPart(ResolvedType type, Place place) {
        return type.raw().isPrimitive() && !given.containsKey(type.raw())
                ? Part.required(codecOf(type, place), "")
                : partOf(type, place);
    }

    @Override
    Codec<?> otherCodec(ResolvedType type, Place place) {
        Class<?> raw = type.raw();
        if (raw.isArray()) {
            return Containers.array(raw, partOf(type.argument(0), place.element()));
        }
        if (!Fields.isJdks(raw)) {
            return usersCodec(type, place);
        }
        Codec<?> codec = JdkCollections.codec(type, argument -> partOf(argument, place.element()));
        if (codec == null) {
            codec = JdkValues.of(raw);
        }
        if (codec == null && !AnyValue.fits(raw)) {
            throw refusal(place, "there is no built-in codec for " + type, null);
        }
        return codec == null ? AnyValue.CODEC : codec;
    }

    @SuppressWarnings("unchecked") // a codec is given only values of its own type
    private Codec<?> usersCodec(ResolvedType type, Place place) {
        Definition known = definitions.get(type);
        if (known != null && known.codec == null) {
            known.containsItself = true;
            Codec<Object> later = ValueCodec.unordered(
                            (Class<Object>) type.raw(),
                            (value, out) -> known.codec().write(value, out),
                            in -> known.codec().read(in))
                    .describedAs("@" + known.label);
            return new Recursion(later, List.copyOf(known.transients));
        }
        if (known != null) {
            return nested(known.codec()).describedAs("@" + known.label);
        }
        Definition definition = new Definition(definitions.size());
        definitions.put(type, definition);
        List<Class<?>> variants = variantsOf(type.raw(), place);
        Codec<Object> codec = (Codec<Object>)
                (variants.equals(List.of(type.raw()))
                        ? fieldsCodec(type, place, place.depth() == 0 ? orderBy : List.of(), definition)
                        : oneOf(type, variants, place, definition));
        definition.codec = definition.containsItself ? Nesting.watching(codec) : codec;
        return nested(definition.codec()).describedAs(definition.label + "=" + KnownLayout.describe(codec));
    }

    /** Sorting such a field by its own fields would pass over its class's order. A record's does, as under {@code ofRecord}. */
    private static ValueCodec<Object> nested(Codec<Object> codec) {
        Class<?> type = codec.type();
        return ValueCodec.around(codec)
                .sortedBy(() -> !type.isRecord() && RawComparators.hasOrder(type)
                        ? ValueCodec.noOrder(type).get()
                        : codec.comparator());
    }

    private Codec<?> fieldsCodec(ResolvedType type, Place place, List<String> names, Definition definition) {
        Fields fields;
        try {
            fields = Fields.of(type.raw());
        } catch (IllegalArgumentException e) {
            throw refusal(place, String.valueOf(e.getMessage()), e.getCause());
        }
        definition.transients.addAll(fields.transients());
        return Transients.guardEquals(
                new RecordCodec<>(fields, partsOf(fields, type, place), names, true, true), fields);
    }

    /** Returns the classes that a value of this type may have. */
    private List<Class<?>> variantsOf(Class<?> type, Place place) {
        Set<Class<?>> variants = new LinkedHashSet<>();
        addVariants(type, variants, place);
        return List.copyOf(variants);
    }

    private void addVariants(Class<?> type, Set<Class<?>> variants, Place place) {
        if (type.isEnum() || given.containsKey(type)) {
            variants.add(type);
            return;
        }
        List<Class<?>> below = new ArrayList<>(type.isSealed() ? List.of(type.getPermittedSubclasses()) : List.of());
        for (Class<?> subclass : subclasses) {
            if (type.isAssignableFrom(subclass)) {
                usedSubclasses.add(subclass);
                below.add(subclass);
            }
        }
        below.removeIf(type::equals);
        if (!Modifier.isAbstract(type.getModifiers())) {
            variants.add(type);
        } else if (below.isEmpty()) {
            throw refusal(
                    place,
                    type.getName() + " is abstract and not sealed: seal it, or name its classes with"
                            + " Codecs.classBuilder(...).subclasses(...)",
                    null);
        }
        below.forEach(subclass -> addVariants(subclass, variants, place));
    }

    private Codec<?> oneOf(ResolvedType type, List<Class<?>> classes, Place place, Definition definition) {
        List<OneOf.Variant> variants = new ArrayList<>();
        for (Class<?> variant : classes) {
            String simpleName = variant.getSimpleName();
            long namesakes = classes.stream()
                    .filter(other -> other.getSimpleName().equals(simpleName))
                    .count();
            Part part = given.containsKey(variant)
                    ? Part.given(given.get(variant))
                    : Part.required(
                            variant.isEnum()
                                    ? codecOf(ResolvedType.of(variant), place)
                                    : fieldsCodec(type.subtype(variant), place, List.of(), definition),
                            "");
            variants.add(new OneOf.Variant(namesakes > 1 ? variant.getName() : simpleName, variant, part));
        }
        return OneOf.codec(type.raw(), variants, RecordCodec.UNNAMED_SUBCLASS);
    }

    @Override
    IllegalArgumentException tooDeep(Place place) {
        return refusal(place, "its types are nested more than " + MAX_DEPTH + " deep", null);
    }

    private IllegalArgumentException refusal(Place place, String reason, @Nullable Throwable cause) {
        String advice = place.path().isEmpty()
                ? "use Codecs.ofBytes with a serializer"
                : "make the field transient, " + FieldException.GIVE_A_CODEC
                        + ", or use Codecs.ofBytes with a serializer";
        return new IllegalArgumentException(
                "cannot store " + (root.isAnonymousClass() ? root.getName() : root.getSimpleName())
                        + (place.path().isEmpty() ? "" : "." + place.path()) + ": " + reason
                        + (reason.contains(": ") ? "; or " : "; ") + advice,
                cause);
    }
}
