package io.ringsort.mapreduce;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.Text;
import io.ringsort.mapreduce.internal.input.Compressions;
import io.ringsort.mapreduce.internal.input.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * A small file that every task needs, such as the table of a map-side join, with the way to load it. Give it to {@link
 * Job#caching}, and ask {@link TaskContext#cached} for its contents. A run loads it once in each process, when a task
 * first asks. A {@code .gz} file is decompressed.
 *
 * @param <T> what it is loaded as
 */
public final class CacheFile<T> {
    /** Reads a whole file. */
    @FunctionalInterface
    public interface Loader<T> {
        /** Returns the contents of {@code in}, which is closed for you. */
        T load(InputStream in) throws IOException;
    }

    private final String path;
    private final Loader<T> loader;

    private CacheFile(String path, Loader<T> loader) {
        this.path = requireNonNull(path, "path");
        this.loader = requireNonNull(loader, "loader");
    }

    /** Describes a file that {@code loader} reads. */
    public static <T> CacheFile<T> of(String path, Loader<T> loader) {
        return new CacheFile<>(path, loader);
    }

    /**
     * Describes a file whose lines, read as {@link TextInput} reads them, are added one by one to a new container. The
     * line is reused once {@code add} returns.
     */
    public static <T> CacheFile<T> ofLines(String path, Supplier<T> empty, BiConsumer<? super T, Text> add) {
        requireNonNull(empty, "empty");
        requireNonNull(add, "add");
        return of(path, in -> {
            T contents = empty.get();
            try (InputStream text = Compressions.decompressIfRecognized(in)) {
                LineReader lines = LineReader.ofWhole(text);
                while (lines.next()) {
                    try {
                        add.accept(contents, lines.line());
                    } catch (RuntimeException e) {
                        throw lines.failure(e);
                    }
                }
            }
            return contents;
        });
    }

    /** Returns the file's path in the job's {@link FileStore}. */
    public String path() {
        return path;
    }

    /** Returns the way to load it. */
    public Loader<T> loader() {
        return loader;
    }
}
