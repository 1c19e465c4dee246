package io.ringsort.mapreduce;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.Nothing;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.Utf8;
import io.ringsort.mapreduce.internal.input.Compressions;
import io.ringsort.mapreduce.internal.output.Subdirectory;
import io.ringsort.mapreduce.internal.output.TextWriter;
import io.ringsort.mapreduce.internal.plan.JobProperty;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Writes each record as a line: the key, a separator, the value and a line feed. It is immutable.
 *
 * <p>A {@link Text} is written as its bytes, a {@code byte[]} as hex pairs with spaces between them, and anything else as
 * its {@code toString()} in UTF-8. {@link Nothing} is left out along with the separator. A key or value that holds
 * an LF or a CR fails the job, since it would be read back as several records; one that holds the separator passes.
 */
public final class TextOutput implements OutputFormat<Object, Object> {
    private final String directory;
    private final @Nullable String separator;

    /** Of the compression, or empty. */
    private final String suffix;

    private final boolean verbatim;

    private TextOutput(String directory, @Nullable String separator, String suffix, boolean verbatim) {
        this.directory = requireNonNull(directory, "directory");
        this.separator = separator;
        this.suffix = suffix;
        this.verbatim = verbatim;
    }

    /** Writes to a directory that does not exist yet. */
    public static TextOutput to(String directory) {
        return new TextOutput(directory, null, "", false);
    }

    /** Puts {@code separator} between key and value, instead of a tab. */
    public TextOutput separator(String separator) {
        return new TextOutput(directory, requireNonNull(separator, "separator"), suffix, verbatim);
    }

    /** Writes the line ends in keys and values as they are, for records that are meant to span lines, such as quoted CSV. */
    public TextOutput verbatim() {
        return new TextOutput(directory, separator, suffix, true);
    }

    /** Compresses the files, whose names then end in {@code .gz}. */
    public TextOutput gzip() {
        return compressed(".gz");
    }

    /** Compresses the files with the {@link Compression} of {@code suffix}, such as {@code .zst}. If there is none, the job is refused. */
    public TextOutput compressed(String suffix) {
        return new TextOutput(
                directory, separator, (suffix.startsWith(".") ? "" : ".") + suffix.toLowerCase(Locale.ROOT), verbatim);
    }

    @Override
    public String directory() {
        return directory;
    }

    @Override
    public void validate(JobContext job) {
        Utf8.encode(separator(job));
        compression(job);
    }

    private @Nullable Compression compression(JobContext job) {
        Compression format = suffix.isEmpty() ? null : Compressions.find(job.files(), suffix);
        if (format == null && !suffix.isEmpty()) {
            throw new JobException("cannot write " + directory + ": no compression has the suffix " + suffix);
        }
        return format;
    }

    @Override
    public RecordWriter<Object, Object> open(OutputContext task) throws IOException {
        OutputStream out = Subdirectory.create(task, task.fileName() + suffix, compression(task));
        return new TextWriter(out, Text.of(separator(task)), verbatim);
    }

    private String separator(JobContext job) {
        return separator != null ? separator : JobProperty.OUTPUT_SEPARATOR.text(job, "\t");
    }
}
