package io.ringsort.mapreduce;

import static java.util.Objects.requireNonNull;

import io.ringsort.RecordFile;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.RecordBuilder;
import io.ringsort.codec.Codec;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.internal.file.Contents;
import io.ringsort.internal.file.SectionWriter;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Writes each task's records to a {@link RecordFile}, for a later job's {@link RecordInput} or for any program. It is immutable.
 *
 * @param <K> the keys
 * @param <V> the values
 */
public final class RecordOutput<K, V> implements OutputFormat<K, V> {
    private final String directory;
    private final Codec<K> keys;
    private final Codec<V> values;
    private final boolean compressed;

    private RecordOutput(String directory, Codec<K> keys, Codec<V> values, boolean compressed) {
        this.directory = requireNonNull(directory, "directory");
        this.keys = requireNonNull(keys, "keys");
        this.values = requireNonNull(values, "values");
        this.compressed = compressed;
    }

    /** Writes to a directory that does not exist yet. */
    public static <K, V> RecordOutput<K, V> to(String directory, Codec<K> keys, Codec<V> values) {
        return new RecordOutput<>(directory, keys, values, false);
    }

    /** Compresses each block with LZ4. The files can still be divided. */
    public RecordOutput<K, V> compressed() {
        return new RecordOutput<>(directory, keys, values, true);
    }

    @Override
    public String directory() {
        return directory;
    }

    @Override
    public RecordWriter<K, V> open(OutputContext task) throws IOException {
        return new Records(task.create(task.fileName()));
    }

    private final class Records implements RecordWriter<K, V> {
        private final OutputStream file;
        private final SectionWriter sections;
        private final Block block = new Block();
        private final RecordBuilder builder = new RecordBuilder(block.bytes());

        Records(OutputStream file) throws IOException {
            this.file = file;
            sections = new SectionWriter(file, Contents.of(keys, values), compressed);
        }

        @Override
        public void write(K key, V value) throws IOException {
            ByteSink out = builder.begin();
            out.encode(keys, requireNonNull(key, "a record file cannot hold a null key"));
            builder.endKey();
            out.encode(values, requireNonNull(value, "a record file cannot hold a null value"));
            builder.end();
            builder.keep();
            block.addRecords(1);
            if (block.isFull()) {
                flush();
            }
        }

        private void flush() throws IOException {
            block.bytes().setLength(builder.start());
            sections.write(block);
            block.reset(0);
            builder.rewind();
        }

        @Override
        public void close() throws IOException {
            try (file) {
                if (block.records() > 0) {
                    flush();
                }
                sections.finish();
            }
        }
    }
}
