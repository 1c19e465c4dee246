package io.ringsort.hadoop.internal.record;

/** Tells whether users' classes override Hadoop's methods. */
public final class Methods {
    private Methods() {}

    /** Returns the class whose code runs when a public method, which must exist, is called on a {@code type}. */
    public static Class<?> declarer(Class<?> type, String name, Class<?>... parameters) {
        try {
            return type.getMethod(name, parameters).getDeclaringClass();
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(type.getName() + " has no method " + name, e);
        }
    }
}
