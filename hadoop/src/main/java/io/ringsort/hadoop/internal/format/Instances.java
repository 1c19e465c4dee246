package io.ringsort.hadoop.internal.format;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes objects as Hadoop does, by the constructor that takes nothing. */
public final class Instances {
    private Instances() {}

    /** Throws if there is no such constructor. */
    static <T> Supplier<T> of(Class<T> type, String advice) {
        Constructor<T> constructor;
        try {
            constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(type.getName() + " has no constructor that takes nothing; " + advice, e);
        }
        return () -> {
            try {
                return constructor.newInstance();
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException(
                        "cannot create a " + type.getName(), Objects.requireNonNullElse(e.getCause(), e));
            }
        };
    }

    /**
     * Makes more of a format. Tasks cannot share one, since formats keep their task's committer or connection. It refuses a
     * format that is seen to have been given something which the new ones would lack.
     */
    @SuppressWarnings("unchecked") // it is the object's own class
    public static <T> Supplier<T> like(T format) {
        String advice = "each task needs a format of its own, so pass a supplier, such as () -> new MyFormat(...)";
        Supplier<T> formats = of((Class<T>) format.getClass(), advice);
        T plain = formats.get();
        for (Class<?> type = format.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())
                        && !Objects.equals(outline(field, format), outline(field, plain))) {
                    throw new IllegalArgumentException(
                            "this " + format.getClass().getName() + " differs from a new one in its " + field.getName()
                                    + "; " + advice);
                }
            }
        }
        return formats;
    }

    /** Returns a field's value if its class is sure to compare by value, and otherwise that class. */
    private static @Nullable Object outline(Field field, Object owner) {
        try {
            field.setAccessible(true);
            Object value = field.get(owner);
            boolean comparable = value == null
                    || value instanceof Comparable
                    || value instanceof Class
                    || value instanceof Collection
                    || value instanceof Map;
            return comparable ? value : value.getClass();
        } catch (IllegalAccessException e) {
            throw new IllegalArgumentException("cannot read " + field, e);
        }
    }
}
