package io.ringsort.mapreduce.internal.store;

import io.ringsort.mapreduce.FileStore;

/** Takes a {@link FileStore}'s paths apart and puts them together. */
public final class StorePaths {
    private StorePaths() {}

    /** Returns a child of {@code directory}, where the empty string is the working directory. */
    public static String child(String directory, String name) {
        return directory.isEmpty() || directory.endsWith("/") ? directory + name : directory + "/" + name;
    }

    public static String parent(String path) {
        String trimmed = trim(path);
        int slash = trimmed.lastIndexOf('/');
        if (slash < 0) {
            return ".";
        }
        // The root keeps its slash, also after a scheme.
        return trimmed.substring(
                0, slash == trimmed.indexOf('/') || trimmed.charAt(slash - 1) == '/' ? slash + 1 : slash);
    }

    public static String name(String path) {
        String trimmed = trim(path);
        return trimmed.substring(trimmed.lastIndexOf('/') + 1);
    }

    private static String trim(String path) {
        int end = path.length();
        while (end > 1 && path.charAt(end - 1) == '/') {
            end--;
        }
        return path.substring(0, end);
    }
}
