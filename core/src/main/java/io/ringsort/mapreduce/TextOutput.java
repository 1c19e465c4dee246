package io.ringsort.mapreduce;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.Nothing;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.Utf8;
import io.ringsort.mapreduce.internal.output.TextWriter;
import io.ringsort.mapreduce.internal.plan.JobProperty;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes each record as a line: the key, a separator, the value and a line feed. It is immutable.
 *
 * <p>A {@link Text} is written as its bytes, a {@code byte[]} as hex pairs with spaces between them, and anything else as
 * its {@code toString()} in UTF-8. {@link Nothing} is left out along with the separator.
 */
public final class TextOutput implements OutputFormat<Object, Object> {
    private static final int GZIP_BUFFER_BYTES = 64 << 10;

    private final String directory;
    private final @Nullable String separator;
    private final boolean gzip;

    private TextOutput(String directory, @Nullable String separator, boolean gzip) {
        this.directory = requireNonNull(directory, "directory");
        this.separator = separator;
        this.gzip = gzip;
    }

    /** Writes to a directory that does not exist yet. */
    public static TextOutput to(String directory) {
        return new TextOutput(directory, null, false);
    }

    /** Puts {@code separator} between key and value, instead of a tab. */
    public TextOutput separator(String separator) {
        return new TextOutput(directory, requireNonNull(separator, "separator"), gzip);
    }

    /** Compresses the files, whose names then end in {@code .gz}. */
    public TextOutput gzip() {
        return new TextOutput(directory, separator, true);
    }

    @Override
    public String directory() {
        return directory;
    }

    @Override
    public void validate(JobContext job) {
        Utf8.encode(separator(job));
    }

    @Override
    public RecordWriter<Object, Object> open(OutputContext task) throws IOException {
        OutputStream out = gzip
                ? new GZIPOutputStream(task.create(task.fileName() + ".gz"), GZIP_BUFFER_BYTES)
                : task.create(task.fileName());
        return new TextWriter(out, Text.of(separator(task)));
    }

    private String separator(JobContext job) {
        return separator != null ? separator : JobProperty.OUTPUT_SEPARATOR.text(job, "\t");
    }
}
