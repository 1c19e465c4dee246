package io.ringsort.hadoop.internal.record;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;

/**
 * Looks for state that two comparing threads would share. The stock buffer compares on one thread at a time, so users'
 * comparators and keys may keep scratch space anywhere and get away with it. A field is harmless if nothing assigns it
 * after its initializer, and the same holds for every field of the object in it. What cannot be shown so counts as state.
 */
final class SharedState {
    /** Classes whose static fields are known to be safe. */
    private static final Set<Class<?>> SAFE_STATICS = Set.of(WritableComparator.class, Text.class, BytesWritable.class);

    /** Classes whose objects are immutable, or keep threads apart themselves. */
    private static final List<Class<?>> SAFE_OBJECTS = List.of(
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            Class.class,
            Charset.class,
            Pattern.class,
            ThreadLocal.class);

    /** Types of fields that are no scratch space, whoever sets them. A job need not have all on its class path. */
    private static final Set<String> SAFE_FIELDS = Set.of(
            Configuration.class.getName(),
            "org.slf4j.Logger",
            "org.apache.commons.logging.Log",
            "org.apache.log4j.Logger",
            "org.apache.logging.log4j.Logger",
            "java.util.logging.Logger");

    /** A real delegate is small. This also bounds the recursion. */
    private static final int MAX_VISITS = 200;

    private final List<Class<?>> roots;
    private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());

    private SharedState(List<Class<?>> roots) {
        this.roots = roots;
    }

    /** Returns a static field of one of {@code types} that may change, or whose object may. */
    static Optional<Field> staticState(List<Class<?>> types) {
        SharedState search = new SharedState(types);
        return types.stream().flatMap(type -> search.staticState(type).stream()).findFirst();
    }

    /** Returns whether nothing that a comparator holds can change, so that threads may share it. */
    static boolean isStateless(Object comparator) {
        return new SharedState(List.of(comparator.getClass())).isConstant(comparator);
    }

    /** Returns whether all instances of a comparator class are alike, so that a new one can stand in for any. */
    static boolean instancesAreAlike(Class<?> type) {
        return Stream.of(type.getDeclaredConstructors())
                        .allMatch(constructor -> constructor.isSynthetic() || constructor.getParameterCount() == 0)
                && fields(type)
                        .allMatch(field -> isStatic(field) || field.getDeclaringClass() == WritableComparator.class);
    }

    private Optional<Field> staticState(Class<?> type) {
        if (!visited.add(type)) {
            return Optional.empty();
        }
        return fields(type)
                .filter(field -> isStatic(field) && !field.isSynthetic())
                .filter(field ->
                        !isJdks(field.getDeclaringClass()) && !SAFE_STATICS.contains(field.getDeclaringClass()))
                .filter(field -> !isConstant(field, null))
                .findFirst();
    }

    private boolean isConstant(@Nullable Object object) {
        if (object == null || SAFE_OBJECTS.stream().anyMatch(type -> type.isInstance(object)) || !visited.add(object)) {
            return true;
        }
        Class<?> type = object.getClass();
        if (type.isArray()) {
            return Array.getLength(object) == 0;
        }
        if (object instanceof Enum && isJdks(type)) {
            return true;
        }
        return visited.size() <= MAX_VISITS
                && staticState(type).isEmpty()
                && fields(type)
                        .filter(field -> !isStatic(field) && field.getDeclaringClass() != Enum.class)
                        .allMatch(field -> isConstant(field, object));
    }

    private boolean isConstant(Field field, @Nullable Object owner) {
        if (SAFE_FIELDS.contains(field.getType().getName())) {
            return true;
        }
        try {
            return isSetOnce(field) && field.trySetAccessible() && isConstant(field.get(owner));
        } catch (IllegalAccessException e) {
            return false;
        }
    }

    /** Any class may assign a field that is not private. We look no further only for a string, such as a property's name. */
    private boolean isSetOnce(Field field) {
        if (Modifier.isFinal(field.getModifiers())) {
            return true;
        }
        Stream<Class<?>> writers = Stream.of(field.getDeclaringClass());
        if (!Modifier.isPrivate(field.getModifiers())) {
            if (!isStatic(field) || field.getType() != String.class) {
                return false;
            }
            writers = Stream.concat(writers, roots.stream().flatMap(root -> lineage(root).stream()));
        }
        return writers.filter(type -> type == field.getDeclaringClass() || !isJdks(type))
                .flatMap(type -> Stream.of(type.getNestMembers()))
                .noneMatch(type -> Assignments.mayChange(type, field));
    }

    private static Stream<Field> fields(Class<?> type) {
        return lineage(type).stream().flatMap(each -> Stream.of(each.getDeclaredFields()));
    }

    private static List<Class<?>> lineage(Class<?> type) {
        List<Class<?>> classes = new ArrayList<>();
        for (Class<?> at = type; at != null; at = at.getSuperclass()) {
            classes.add(at);
        }
        return classes;
    }

    /** These guard their static state. */
    private static boolean isJdks(Class<?> type) {
        return type.getClassLoader() == null;
    }

    private static boolean isStatic(Field field) {
        return Modifier.isStatic(field.getModifiers());
    }
}
