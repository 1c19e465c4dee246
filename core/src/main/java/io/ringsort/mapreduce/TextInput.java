package io.ringsort.mapreduce;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.Utf8;
import io.ringsort.mapreduce.internal.input.Compressions;
import io.ringsort.mapreduce.internal.input.KeyValueRecords;
import io.ringsort.mapreduce.internal.input.LineReader;
import io.ringsort.mapreduce.internal.input.LineRecords;
import io.ringsort.mapreduce.internal.plan.JobProperty;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads lines, keyed by the byte offset at which they start. It is immutable.
 *
 * <p>LF, CR and CRLF each end a line, and the last line needs none. A UTF-8 byte order mark is dropped; all other bytes
 * pass untouched. Files that a {@link Compression} knows, by their suffix or their first bytes, are decompressed, and their offsets count decompressed
 * bytes. Files with the suffix of another compression format are refused, and those that start as an archive or another container
 * does fail the job.
 */
public final class TextInput implements InputFormat<Long, Text> {
    private static final int UNSET = 0;

    private final InputFiles files;
    private final @Nullable String delimiter;
    private final int maxLength;

    private TextInput(InputFiles files, @Nullable String delimiter, int maxLength) {
        this.files = requireNonNull(files, "files");
        this.delimiter = delimiter;
        this.maxLength = maxLength;
    }

    /** Reads files, directories and globs, as {@link InputFiles} describes them. */
    public static TextInput of(String... paths) {
        return of(InputFiles.of(paths));
    }

    /** Reads {@code files}. */
    public static TextInput of(InputFiles files) {
        return new TextInput(files, null, UNSET);
    }

    /**
     * Ends records at {@code delimiter} alone. If it can overlap itself, as two line feeds can, only reading from the
     * start tells where records end, so files are not divided.
     */
    public TextInput delimiter(String delimiter) {
        return new TextInput(files, nonEmpty(delimiter, "delimiter"), maxLength);
    }

    /**
     * Skips each line that, with its terminator, has {@code bytes} bytes or more, without holding it in memory. Such
     * lines are counted as {@link StandardCounter#LONG_LINES_SKIPPED}.
     */
    public TextInput maxLength(int bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("a maximum line length must be at least 1 byte, not " + bytes);
        }
        return new TextInput(files, delimiter, bytes);
    }

    /**
     * Cuts each line at its first {@code separator} into a key and a value, and so reads what {@link TextOutput} wrote.
     * A line without one is a key with an empty value.
     */
    public InputFormat<Text, Text> asKeyValues(String separator) {
        return KeyValueRecords.format(this, nonEmpty(separator, "separator"));
    }

    private static String nonEmpty(String text, String what) {
        if (text.isEmpty()) {
            throw new IllegalArgumentException("a " + what + " cannot be empty");
        }
        return text;
    }

    @Override
    public List<Split> splits(JobContext job) throws IOException {
        InputFiles divided = layout(job).overlapsItself() ? files.whole() : files;
        return Compressions.checkReadable(job.files(), divided.splits(job));
    }

    @Override
    public RecordReader<Long, Text> open(Split.Range range, TaskContext task) throws IOException {
        return LineRecords.open(range, layout(task), task);
    }

    private LineReader.Layout layout(JobContext job) {
        String end = delimiter != null ? delimiter : JobProperty.RECORD_DELIMITER.text(job, "");
        long max = maxLength != UNSET ? maxLength : JobProperty.MAX_LINE_LENGTH.number(job, Long.MAX_VALUE);
        return new LineReader.Layout(Utf8.encode(end), max);
    }
}
