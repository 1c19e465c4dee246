package io.ringsort.bench.measure;

/** Tells which peers a build has: the frameworks' jars come only with a profile. */
public final class ClassPath {
    private ClassPath() {}

    /** Does not load the class. */
    public static boolean has(String className) {
        return ClassPath.class.getResource("/" + className.replace('.', '/') + ".class") != null;
    }
}
