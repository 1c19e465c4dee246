package io.ringsort.hadoop.internal.record;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.slf4j.Logger;

/**
 * Looks for state that two threads would share if each had a comparator of its own. The stock buffer compares on one
 * thread at a time, so users' comparators and keys may keep scratch space in static fields and get away with it.
 */
final class SharedState {
    /** Base classes whose fields are known to be safe. */
    private static final Set<Class<?>> SAFE_BASES =
            Set.of(Object.class, WritableComparator.class, Text.class, BytesWritable.class);

    private static final Set<Class<?>> SAFE_CONSTANTS =
            Set.of(String.class, Class.class, Charset.class, Pattern.class, ThreadLocal.class, Logger.class);

    private SharedState() {}

    /** Returns a static field of {@code type} that may change, or whose object may. */
    static Optional<Field> staticState(Class<?> type) {
        return fields(type).stream()
                .filter(field -> Modifier.isStatic(field.getModifiers()) && !isConstant(field))
                .findFirst();
    }

    /** Returns whether all instances of a comparator class are alike, so that a new one can stand in for any. */
    static boolean instancesAreAlike(Class<?> type) {
        return Stream.of(type.getDeclaredConstructors())
                        .allMatch(constructor -> constructor.isSynthetic() || constructor.getParameterCount() == 0)
                && fields(type).stream().allMatch(field -> Modifier.isStatic(field.getModifiers()));
    }

    private static boolean isConstant(Field field) {
        Class<?> type = field.getType();
        return Modifier.isFinal(field.getModifiers())
                && (type.isPrimitive() || type.isEnum() || SAFE_CONSTANTS.contains(type) || BuiltInOrders.has(type));
    }

    private static List<Field> fields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> at = type; at != null && !SAFE_BASES.contains(at); at = at.getSuperclass()) {
            if (at.getClassLoader() != null) { // the JDK's own classes guard their static state
                fields.addAll(List.of(at.getDeclaredFields()));
            }
        }
        fields.removeIf(Field::isSynthetic);
        return fields;
    }
}
