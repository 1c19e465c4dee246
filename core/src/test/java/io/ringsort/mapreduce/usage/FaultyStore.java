package io.ringsort.mapreduce.usage;

import io.ringsort.mapreduce.FileStore;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A store in which each operation can fail, and each that changes something can also fail once it has taken effect.
 *
 * @param renameCopies whether a rename is an object store's: it copies the files in the order of their names, which puts
 *     {@code _SUCCESS} before the parts, and can fail after any of them
 */
public record FaultyStore(FileStore store, Fault fault, boolean renameCopies) implements FileStore {
    @Override
    public Optional<Entry> find(String path) throws IOException {
        fault.step("find " + path);
        return store.find(path);
    }

    @Override
    public List<Entry> list(String directory) throws IOException {
        fault.step("list " + directory);
        return store.list(directory);
    }

    @Override
    public long blockSize(String file) throws IOException {
        fault.step("block size of " + file);
        return store.blockSize(file);
    }

    @Override
    public List<String> hosts(String file, long start, long length) throws IOException {
        fault.step("hosts of " + file);
        return store.hosts(file, start, length);
    }

    @Override
    public InputStream open(String file, long offset) throws IOException {
        fault.step("open " + file);
        long most = Math.max(5, store.find(file).map(Entry::length).orElse(0L) / 2); // so that reads fall short
        return new FilterInputStream(store.open(file, offset)) {
            @Override
            public int read(byte[] bytes, int at, int length) throws IOException {
                fault.step("read " + file);
                return in.read(bytes, at, (int) Math.min(length, most));
            }

            @Override
            public void close() throws IOException {
                in.close();
                fault.step("close " + file);
            }
        };
    }

    @Override
    public OutputStream create(String file) throws IOException {
        fault.step("create " + file);
        return new FilterOutputStream(store.create(file)) {
            private boolean closed;

            @Override
            public void write(byte[] bytes, int at, int length) throws IOException {
                out.write(bytes, at, length / 2);
                fault.step("halfway through a write to " + file);
                out.write(bytes, at + length / 2, length - length / 2);
            }

            @Override
            public void close() throws IOException {
                if (!closed) {
                    closed = true;
                    out.close();
                    fault.step("close " + file);
                }
            }
        };
    }

    @Override
    public void createDirectories(String directory) throws IOException {
        fault.step("make " + directory);
        store.createDirectories(directory);
        fault.step("made " + directory);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        fault.step("rename " + from);
        if (!renameCopies) {
            store.rename(from, to);
        } else if (store.find(to).isPresent()) {
            throw new FileAlreadyExistsException(to);
        } else {
            copy(store.find(from).orElseThrow(() -> new NoSuchFileException(from)), to);
            store.delete(from);
        }
        fault.step("renamed " + from);
    }

    private void copy(Entry from, String to) throws IOException {
        if (from.isDirectory()) {
            store.createDirectories(to);
            fault.step("copy into " + to);
            for (Entry child : store.list(from.path()).stream()
                    .sorted(Comparator.comparing(Entry::name))
                    .toList()) {
                copy(child, to + "/" + child.name());
            }
        } else {
            try (InputStream in = store.open(from.path(), 0);
                    OutputStream out = store.create(to)) {
                in.transferTo(out);
            }
            fault.step("copied " + to);
        }
    }

    @Override
    public void sync(String path) throws IOException {
        fault.step("sync " + path);
    }

    @Override
    public void delete(String path) throws IOException {
        fault.step("delete " + path);
        store.delete(path);
        fault.step("deleted " + path);
    }
}
