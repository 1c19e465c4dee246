package io.ringsort.table.internal.sort;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.files.Output;
import io.ringsort.table.internal.input.Encodings;
import io.ringsort.table.internal.rows.LineEnd;
import io.ringsort.table.internal.rows.TableFile;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Writes new rows with the byte order mark, the line ends and the encoding of a model. */
public final class TableWriter implements AutoCloseable {
    private final Output output;
    private final byte[] lineEnd;
    private final Charset encoding;
    private final ByteSink lines = new ByteSink();

    /** Takes over {@code output}. A part that does not start its table has no mark. */
    public TableWriter(Output output, @Nullable TableFile model, boolean startsTable) {
        this.output = output;
        lineEnd = lineEndOf(model);
        encoding = model == null ? UTF_8 : model.dialect().encoding();
        if (model != null && startsTable) {
            lines.write(model.preamble().byteOrderMark().getBytes(ISO_8859_1));
        }
    }

    public static byte[] lineEndOf(@Nullable TableFile model) {
        return (model == null ? LineEnd.LF : model.dialect().lineEnd()).text().getBytes(ISO_8859_1);
    }

    /** Returns where to append the next line. */
    public ByteSink line() {
        return lines;
    }

    public void endLine() {
        lines.write(lineEnd);
        if (lines.length() >= Block.TARGET_BYTES) {
            drain();
        }
    }

    /** Writes lines that have their ends. */
    public void write(Block whole) {
        drain();
        write(whole.array(), whole.length());
    }

    private void drain() {
        write(lines.array(), lines.length());
        lines.clear(2 * Block.TARGET_BYTES);
    }

    private void write(byte[] bytes, int length) {
        Text encoded = Encodings.encode(bytes, length, encoding);
        output.write(encoded.array(), encoded.length());
    }

    public void commit() {
        drain();
        output.commit();
    }

    @Override
    public void close() {
        output.close();
    }
}
