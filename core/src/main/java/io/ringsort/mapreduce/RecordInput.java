package io.ringsort.mapreduce;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.CorruptionException;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.codec.Codec;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.internal.file.Contents;
import io.ringsort.internal.file.StoredFile;
import io.ringsort.mapreduce.internal.input.StoreBytes;
import java.io.IOException;
import java.util.List;

/**
 * Reads the files of a {@link RecordOutput}, or those that a sorter has saved, with their types. Large ones are divided among map
 * tasks. A file that is cut, or that the codecs cannot read, refuses the job, and other damage fails it. It is immutable.
 *
 * @param <K> the keys
 * @param <V> the values; {@code Nothing} for the result of a {@code KeySorter}
 */
public final class RecordInput<K, V> implements InputFormat<K, V> {
    private final InputFiles files;
    private final Codec<K> keys;
    private final Codec<V> values;

    private RecordInput(InputFiles files, Codec<K> keys, Codec<V> values) {
        this.files = requireNonNull(files, "files");
        this.keys = requireNonNull(keys, "keys");
        this.values = requireNonNull(values, "values");
    }

    /** Reads a file, a directory or a glob. */
    public static <K, V> RecordInput<K, V> of(String path, Codec<K> keys, Codec<V> values) {
        return of(InputFiles.of(path), keys, values);
    }

    /** Reads {@code files}. */
    public static <K, V> RecordInput<K, V> of(InputFiles files, Codec<K> keys, Codec<V> values) {
        return new RecordInput<>(files, keys, values);
    }

    @Override
    public List<Split> splits(JobContext job) throws IOException {
        List<Split> splits = files.splits(job);
        for (Split split : splits) {
            for (Split.Range range : split.ranges()) {
                if (range.start() == 0) {
                    check(job.files(), range.file());
                }
            }
        }
        return splits;
    }

    private void check(FileStore store, String file) throws IOException {
        try (StoreBytes bytes = new StoreBytes(store, file)) {
            new StoredFile<>(bytes, Contents.of(keys, values)).checkRecords();
        } catch (CorruptionException | IllegalArgumentException e) {
            throw new JobException(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public RecordReader<K, V> open(Split.Range range, TaskContext task) throws IOException {
        StoreBytes bytes = new StoreBytes(task.files(), range.file());
        try {
            return new Records(bytes, range);
        } catch (RuntimeException e) {
            Cleanup.after(e, bytes);
            throw e;
        }
    }

    private final class Records implements RecordReader<K, V> {
        private final StoreBytes bytes;
        private final StoredFile<K, V> file;
        private final long start;
        private final RecordScanner records;
        private final ByteSource source = new ByteSource();

        Records(StoreBytes bytes, Split.Range range) {
            this.bytes = bytes;
            start = range.start();
            file = new StoredFile<>(bytes, Contents.of(keys, values));
            records = new RecordScanner(file.blocks(start, range.end()));
            records.enter(0);
        }

        @Override
        public boolean next() {
            return records.next();
        }

        @Override
        public K key() {
            return file.key(records, source);
        }

        @Override
        public V value() {
            return file.value(records, source);
        }

        /** A record in a compressed block has no offset of its own. */
        @Override
        public long offset() {
            return start;
        }

        @Override
        public void close() throws IOException {
            bytes.close();
        }
    }
}
