package io.ringsort.mapreduce.internal.output;

import static io.ringsort.codec.Nothing.NOTHING;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Utf8;
import io.ringsort.mapreduce.RecordWriter;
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
    private final ByteSink lines = new ByteSink();

    public TextWriter(OutputStream out, Text separator) {
        this.out = out;
        this.separator = separator;
    }

    @Override
    public void write(@Nullable Object key, @Nullable Object value) throws IOException {
        if (key != null && key != NOTHING) {
            append(key);
            if (value != null && value != NOTHING) {
                append(separator);
                append(value);
            }
        } else if (value != null && value != NOTHING) {
            append(value);
        } else {
            return;
        }
        lines.write('\n');
        if (lines.length() >= BUFFER_BYTES) {
            drain();
        }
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
