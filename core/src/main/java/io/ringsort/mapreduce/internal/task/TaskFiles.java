package io.ringsort.mapreduce.internal.task;

import io.ringsort.mapreduce.Compression;
import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.internal.input.Compressions;
import io.ringsort.mapreduce.internal.store.FileVersion;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The store as a map task's formats see it: an input file ends where it did at submission. It counts the bytes that they
 * read, and closes the streams that they leave open.
 */
final class TaskFiles implements FileStore, Compressions.Source {
    private final FileStore store;
    private final Map<String, FileVersion> versions;
    private final Counter counter;
    private final Set<InputStream> open = ConcurrentHashMap.newKeySet();
    private long bytesRead;

    TaskFiles(FileStore store, Map<String, FileVersion> versions, Counter counter) {
        this.store = store;
        this.versions = versions;
        this.counter = counter;
    }

    long bytesRead() {
        return bytesRead;
    }

    void checkUnchanged(String file) throws IOException {
        FileVersion version = versions.get(file);
        if (version != null) {
            version.check(store);
        }
    }

    void closeStreams() throws IOException {
        for (InputStream in : open) {
            in.close();
        }
    }

    @Override
    public InputStream open(String file, long offset) throws IOException {
        FileVersion version = versions.get(file);
        InputStream stored = store.open(file, offset);
        InputStream in = new Counted(version == null ? stored : version.limit(stored, offset));
        open.add(in);
        return in;
    }

    @Override
    public Optional<Entry> find(String path) throws IOException {
        FileVersion version = versions.get(path);
        return version == null ? store.find(path) : Optional.of(new Entry(path, false, version.length()));
    }

    @Override
    public List<Entry> list(String directory) throws IOException {
        return store.list(directory);
    }

    @Override
    public OutputStream create(String file) throws IOException {
        return store.create(file);
    }

    @Override
    public void createDirectories(String directory) throws IOException {
        store.createDirectories(directory);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        store.rename(from, to);
    }

    @Override
    public void sync(String path) throws IOException {
        store.sync(path);
    }

    @Override
    public void delete(String path) throws IOException {
        store.delete(path);
    }

    @Override
    public List<String> hosts(String file, long start, long length) throws IOException {
        return store.hosts(file, start, length);
    }

    @Override
    public long blockSize(String file) throws IOException {
        return store.blockSize(file);
    }

    @Override
    public @Nullable Compression compressionFor(String suffix) {
        return store instanceof Compressions.Source source ? source.compressionFor(suffix) : null;
    }

    private final class Counted extends FilterInputStream {
        Counted(InputStream in) {
            super(in);
        }

        @Override
        public int read() throws IOException {
            int b = in.read();
            count(b < 0 ? 0 : 1);
            return b;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = in.read(bytes, offset, length);
            count(Math.max(count, 0));
            return count;
        }

        private void count(int bytes) {
            bytesRead += bytes;
            counter.add(bytes);
        }

        @Override
        public void close() throws IOException {
            open.remove(this);
            in.close();
        }
    }
}
