package io.ringsort.mapreduce.internal.output;

import static io.ringsort.codec.Nothing.NOTHING;
import static java.util.Objects.requireNonNull;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Utf8;
import io.ringsort.mapreduce.RecordWriter;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import io.ringsort.mapreduce.internal.input.LineEnds;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Writes records as lines. It allocates nothing for texts and whole numbers. */
public final class TextWriter implements RecordWriter<Object, Object> {
    private static final int MAX_DIGITS = 19;

    /** Small, since a task may have thousands of writers. */
    private static final int BUFFER_BYTES = 2 << 10;

    private final OutputStream out;
    private final Text separator;
    private final boolean verbatim;
    private final ByteSink lines = new ByteSink();

    public TextWriter(OutputStream out, Text separator, boolean verbatim) {
        this.out = out;
        this.separator = separator;
        this.verbatim = verbatim;
    }

    @Override
    public void write(@Nullable Object key, @Nullable Object value) throws IOException {
        boolean hasKey = key != null && key != NOTHING;
        boolean hasValue = value != null && value != NOTHING;
        if (!hasKey && !hasValue) {
            return;
        }
        int start = lines.length();
        boolean broken = hasKey && appendField(requireNonNull(key));
        if (hasKey && hasValue) {
            append(separator);
        }
        broken |= hasValue && appendField(requireNonNull(value));
        if (broken) {
            throw notOneLine(start);
        }
        lines.write('\n');
        if (lines.length() >= BUFFER_BYTES) {
            drain();
        }
    }

    /** Returns whether the field has a line end that it may not have. */
    private boolean appendField(Object field) {
        int start = lines.length();
        append(field);
        return !verbatim && LineEnds.find(lines.array(), start, lines.length()) >= 0;
    }

    private IllegalArgumentException notOneLine(int start) {
        String record = FailureWording.describeStart(new Text().wrap(lines.array(), start, lines.length() - start));
        lines.setLength(start);
        return new IllegalArgumentException("the record " + record
                + " holds a line end, and so would be read back as several; write it with RecordOutput,"
                + " or as it is with TextOutput's verbatim()");
    }

    private void append(Object field) {
        if (field instanceof Text text) {
            lines.write(text.array(), text.offset(), text.length());
        } else if ((field instanceof Long || field instanceof Integer) && ((Number) field).longValue() >= 0) {
            appendDigits(((Number) field).longValue());
        } else if (field instanceof byte[] bytes) {
            lines.write(Utf8.encode(HexFormat.ofDelimiter(" ").formatHex(bytes)));
        } else {
            lines.write(Utf8.encode(field.toString()));
        }
    }

    private void appendDigits(long number) {
        int digits = 1;
        for (long rest = number / 10; rest > 0; rest /= 10) {
            digits++;
        }
        byte[] bytes = lines.reserve(MAX_DIGITS);
        long rest = number;
        for (int at = lines.length() + digits - 1; at >= lines.length(); at--, rest /= 10) {
            bytes[at] = (byte) ('0' + rest % 10);
        }
        lines.setLength(lines.length() + digits);
    }

    private void drain() throws IOException {
        out.write(lines.array(), 0, lines.length());
        lines.clear(2 * BUFFER_BYTES);
    }

    @Override
    public void close() throws IOException {
        try (out) {
            drain();
        }
    }
}
