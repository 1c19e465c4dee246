package io.ringsort.cli.join;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.mapreduce.OutputContext;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.RecordWriter;
import io.ringsort.table.internal.files.Output;
import io.ringsort.table.internal.input.Encodings;
import io.ringsort.table.internal.rows.LineEnd;
import io.ringsort.table.internal.rows.TableFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Writes joined rows, each given as its two halves, with the mark, line ends and encoding of the left side. */
final class JoinOutput implements OutputFormat<Text, Text> {
    private static final int BUFFER_BYTES = 8 << 10;

    private final String directory;
    private final @Nullable Output stream;
    private final boolean headsEveryPart;
    private final byte[] mark;
    private final byte[] lineEnd;
    private final Charset encoding;
    private final @Nullable JoinRow header;

    /**
     * @param model the file that the output is written like, unless both sides are empty
     * @param stream takes the rows in place of part files, from a job that has only one task to write them
     */
    JoinOutput(
            String directory,
            @Nullable Output stream,
            @Nullable TableFile model,
            @Nullable JoinRow header,
            boolean headsEveryPart) {
        this.directory = directory;
        this.stream = stream;
        this.header = header;
        this.headsEveryPart = headsEveryPart;
        mark = (model == null ? "" : model.preamble().byteOrderMark()).getBytes(ISO_8859_1);
        lineEnd =
                (model == null ? LineEnd.LF : model.dialect().lineEnd()).text().getBytes(ISO_8859_1);
        encoding = model == null ? StandardCharsets.UTF_8 : model.dialect().encoding();
    }

    @Override
    public String directory() {
        return directory;
    }

    @Override
    public RecordWriter<Text, Text> open(OutputContext task) throws IOException {
        Writer writer = new Writer(stream == null ? task.create(task.fileName()) : null);
        if (headsEveryPart || task.fileName().endsWith("-00000")) {
            writer.rows.write(mark);
            if (header != null) {
                writer.write(header.key(), header.others());
            }
        }
        return writer;
    }

    private final class Writer implements RecordWriter<Text, Text> {
        private final @Nullable OutputStream part;
        private final ByteSink rows = new ByteSink();

        Writer(@Nullable OutputStream part) {
            this.part = part;
        }

        @Override
        public void write(Text start, Text rest) throws IOException {
            rows.write(start.array(), start.offset(), start.length());
            rows.write(rest.array(), rest.offset(), rest.length());
            rows.write(lineEnd);
            if (rows.length() >= BUFFER_BYTES) {
                drain();
            }
        }

        private void drain() throws IOException {
            Text encoded = Encodings.encode(rows.array(), rows.length(), encoding);
            if (part != null) {
                part.write(encoded.array(), 0, encoded.length());
            } else if (stream != null) {
                stream.write(encoded.array(), encoded.length());
            }
            rows.clear(4 * BUFFER_BYTES);
        }

        @Override
        public void close() throws IOException {
            try (part) {
                drain();
            }
        }
    }
}
