package io.ringsort.codec.internal.types;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A type whose variables have been replaced by what they stand for.
 *
 * @param arguments none for a raw type; the component of a generic array
 * @param unbound the variable, if nothing says what it stands for. {@code raw} is then its bound
 */
public record ResolvedType(
        Class<?> raw,
        List<ResolvedType> arguments,
        @Nullable TypeVariable<?> unbound) {
    public static ResolvedType of(Class<?> raw) {
        return new ResolvedType(raw, List.of(), null);
    }

    private static ResolvedType unbound(TypeVariable<?> variable) {
        return new ResolvedType(erase(variable), List.of(), variable);
    }

    private static Class<?> erase(Type type) {
        return type instanceof TypeVariable<?> variable
                ? erase(variable.getBounds()[0])
                : (Class<?>) (type instanceof ParameterizedType applied ? applied.getRawType() : type);
    }

    /** Returns an array's component, or what a type parameter stands for. */
    public ResolvedType argument(int index) {
        if (raw.isArray()) {
            return arguments.isEmpty() ? of(raw.getComponentType()) : arguments.get(0);
        }
        ResolvedType bound = unbound(raw.getTypeParameters()[index]);
        // The argument "?" says less than the parameter's bound.
        return arguments.isEmpty() || !bound.raw.isAssignableFrom(arguments.get(index).raw)
                ? bound
                : arguments.get(index);
    }

    /** Returns the meaning of a type that is written in this one's class. */
    public ResolvedType resolve(Type type) {
        if (type instanceof ParameterizedType applied) {
            List<ResolvedType> resolved = Arrays.stream(applied.getActualTypeArguments())
                    .map(this::resolve)
                    .toList();
            return new ResolvedType(erase(type), resolved, null);
        }
        if (type instanceof GenericArrayType array) {
            ResolvedType component = resolve(array.getGenericComponentType());
            return new ResolvedType(component.raw.arrayType(), List.of(component), null);
        }
        if (type instanceof TypeVariable<?> variable) {
            int index = List.of(raw.getTypeParameters()).indexOf(variable);
            return index < 0 ? unbound(variable) : argument(index);
        }
        return type instanceof WildcardType wildcard ? resolve(wildcard.getUpperBounds()[0]) : of((Class<?>) type);
    }

    /** Returns this type as one of its superclasses or interfaces. */
    public ResolvedType supertype(Class<?> ancestor) {
        return raw == ancestor
                ? this
                : Stream.concat(Stream.ofNullable(raw.getGenericSuperclass()), Stream.of(raw.getGenericInterfaces()))
                        .filter(parent -> ancestor.isAssignableFrom(erase(parent)))
                        .findFirst()
                        .map(parent -> resolve(parent).supertype(ancestor))
                        .orElse(of(ancestor));
    }

    /** Returns a subclass with the arguments that this type implies: {@code Ok<String>} for {@code Result<String>}. */
    public ResolvedType subtype(Class<?> subclass) {
        Map<TypeVariable<?>, ResolvedType> implied = new HashMap<>();
        of(subclass).supertype(raw).match(this, implied);
        List<ResolvedType> known = Arrays.stream(subclass.getTypeParameters())
                .map(parameter -> implied.getOrDefault(parameter, unbound(parameter)))
                .toList();
        return new ResolvedType(subclass, known, null);
    }

    private void match(ResolvedType actual, Map<TypeVariable<?>, ResolvedType> implied) {
        if (unbound != null) {
            implied.put(unbound, actual);
        } else if (raw == actual.raw) {
            for (int i = 0; i < arguments.size(); i++) {
                arguments.get(i).match(actual.argument(i), implied);
            }
        }
    }

    @Override
    public String toString() {
        if (unbound != null) {
            return unbound.getName();
        }
        return arguments.isEmpty() || raw.isArray()
                ? raw.getTypeName()
                : arguments.stream().map(String::valueOf).collect(Collectors.joining(", ", raw.getName() + "<", ">"));
    }
}
