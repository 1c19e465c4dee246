package io.ringsort.mapreduce;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;

/**
 * An extra output of a job, with types and a format of its own. Give it to {@link Job#alsoWriting}. A task that emits to
 * it writes a file such as {@code rejects-m-00000} beside the part files. A later job that is given the bare directory is then
 * refused: it reads {@code out/part-*}, or {@code out/*} for all.
 *
 * <pre>{@code NamedOutput<Long, Text> rejects = NamedOutput.of("rejects", TextOutput::to);}</pre>
 *
 * <p>To keep the bare directory readable, write to one that jobs skip, with
 * {@code dir -> TextOutput.to(dir + "/_rejects")}, and name it in a glob to read it.
 *
 * @param <K> its keys
 * @param <V> its values
 */
public final class NamedOutput<K, V> {
    private final String name;
    private final Function<String, ? extends OutputFormat<? super K, ? super V>> format;

    private NamedOutput(String name, Function<String, ? extends OutputFormat<? super K, ? super V>> format) {
        this.name = name;
        this.format = format;
    }

    /**
     * Describes an extra output.
     *
     * @param name ASCII letters and digits, other than {@code part}
     * @param format makes its format, given the job's output directory; it may be called many times. The format may write to a
     * directory inside that one, such as {@code directory + "/_rejects"}, which a job that reads the output then skips
     */
    public static <K, V> NamedOutput<K, V> of(
            String name, Function<String, ? extends OutputFormat<? super K, ? super V>> format) {
        if (!name.matches("[A-Za-z0-9]+") || name.equals("part")) {
            throw new IllegalArgumentException(
                    "an output cannot be named '" + name + "': use ASCII letters and digits, other than 'part'");
        }
        return new NamedOutput<>(name, requireNonNull(format, "format"));
    }

    /** Returns the name that its files start with. */
    public String name() {
        return name;
    }

    /** Returns its format for a job that writes to {@code directory}. */
    public OutputFormat<? super K, ? super V> formatIn(String directory) {
        return format.apply(directory);
    }
}
