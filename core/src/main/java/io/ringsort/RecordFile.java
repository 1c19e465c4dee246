package io.ringsort;

import io.ringsort.buffer.CorruptionException;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.internal.file.Contents;
import io.ringsort.internal.file.LocalBytes;
import io.ringsort.internal.file.StoredFile;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * A result that {@link SortedKeys#saveTo} or {@link SortedRecords#saveTo} has kept. Any process can read it, any number
 * of times, and so can every later release. It needs no closing.
 *
 * <p>A file that has been cut is refused when it is opened. Other damage throws {@link CorruptionException} when the reader
 * reaches it, so a reader gets right records and never a false end. So does a file that is replaced while it is being read.
 *
 * @param <T> the keys, or the entries
 */
public final class RecordFile<T> implements Iterable<T> {
    private final Path path;
    private final StoredFile<?, ?> file;
    private final BiFunction<ByteSource, RecordView, T> decode;

    private RecordFile(Path path, StoredFile<?, ?> file, BiFunction<ByteSource, RecordView, T> decode) {
        this.path = path;
        this.decode = decode;
        this.file = file;
        file.checkRecords();
    }

    /**
     * Opens the result of a {@link KeySorter}. Its class may since have lost fields, reordered them, or gained ones that can be null, and
     * its enums and sealed types may have changed in any way that leaves every constant and class that the file holds. A field
     * that is lost while another of its type is gained may have been renamed, and is refused.
     * @throws IllegalArgumentException with the path of a field, if {@code keys} cannot read it; the order does not matter
     * @throws io.ringsort.buffer.StorageException if it cannot be read
     * @throws CorruptionException if it is no record file, or is cut
     */
    public static <K> RecordFile<K> open(Path file, Codec<K> keys) {
        StoredFile<K, ?> stored = new StoredFile<>(new LocalBytes(file), Contents.of(keys, Codecs.NOTHING));
        return new RecordFile<>(file, stored, (in, record) -> stored.key(record, in));
    }

    /** Opens the result of {@link Sorter#of(Class)}, as {@link #open(Path, Codec)} does. */
    public static <K> RecordFile<K> open(Path file, Class<K> type) {
        return open(file, Codecs.ofClass(type));
    }

    /** Opens the result of a {@link Sorter}, as {@link #open(Path, Codec)} does. */
    public static <K, V> RecordFile<Map.Entry<K, V>> open(Path file, Codec<K> keys, Codec<V> values) {
        StoredFile<K, V> stored = new StoredFile<>(new LocalBytes(file), Contents.of(keys, values));
        return new RecordFile<>(
                file, stored, (in, record) -> Map.entry(stored.key(record, in), stored.value(record, in)));
    }

    /** Returns the number of records. */
    public long size() {
        return file.records();
    }

    /** Reads from the first record on. An iterator belongs to one thread at a time, and several may read at once. */
    @Override
    public Iterator<T> iterator() {
        ByteSource in = new ByteSource();
        return new Cursor(file.blocks(), null).iterator(record -> decode.apply(in, record));
    }

    /** Returns the records as a sequential stream. */
    public Stream<T> stream() {
        return Cursor.stream(iterator());
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
