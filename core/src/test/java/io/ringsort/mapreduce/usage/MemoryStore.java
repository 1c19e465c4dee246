package io.ringsort.mapreduce.usage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobContext;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A store in a map, as a user would write one for tests. */
public class MemoryStore implements FileStore {
    private static final byte[] DIRECTORY = {};

    private final TreeMap<String, byte[]> entries = new TreeMap<>(Map.of(".", DIRECTORY));

    public synchronized MemoryStore put(String file, byte[] bytes) {
        createDirectories(parent(file));
        entries.put(file, bytes);
        return this;
    }

    public MemoryStore put(String file, String text) {
        return put(file, text.getBytes(UTF_8));
    }

    public synchronized List<String> paths() {
        return entries.keySet().stream().filter(path -> !path.equals(".")).toList();
    }

    public synchronized String text(String file) {
        return new String(entries.get(file), UTF_8);
    }

    /** Returns the lines of a directory's part files, one file after another. */
    public List<String> lines(String directory) {
        return paths().stream()
                .filter(path -> path.startsWith(directory + "/part-"))
                .flatMap(path -> text(path).lines())
                .toList();
    }

    public JobContext context(Map<String, String> properties) {
        return new JobContext() {
            @Override
            public FileStore files() {
                return MemoryStore.this;
            }

            @Override
            public Optional<String> property(String name) {
                return Optional.ofNullable(properties.get(name));
            }
        };
    }

    private static String plain(String path) {
        return path.replaceAll("^\\./|/$", "");
    }

    private static String parent(String path) {
        return path.contains("/") ? path.substring(0, path.lastIndexOf('/')) : ".";
    }

    @Override
    public synchronized Optional<Entry> find(String path) {
        return Optional.ofNullable(entries.get(plain(path)))
                .map(bytes -> new Entry(plain(path), bytes == DIRECTORY, bytes.length));
    }

    @Override
    public synchronized List<Entry> list(String directory) throws IOException {
        return paths().stream()
                .filter(path -> parent(path).equals(plain(directory)))
                .sorted(Comparator.reverseOrder())
                .map(path -> find(path).orElseThrow())
                .toList();
    }

    @Override
    public synchronized InputStream open(String file, long offset) throws IOException {
        byte[] bytes = entries.get(plain(file));
        if (bytes == null) {
            throw new NoSuchFileException(file);
        }
        return new ByteArrayInputStream(bytes, (int) offset, bytes.length);
    }

    @Override
    public synchronized OutputStream create(String file) throws IOException {
        String path = plain(file);
        checkFree(path);
        entries.put(path, new byte[0]);
        return new ByteArrayOutputStream() {
            @Override
            public void close() {
                put(path, toByteArray());
            }
        };
    }

    private void checkFree(String path) throws IOException {
        if (entries.containsKey(path)) {
            throw new FileAlreadyExistsException(path);
        }
        if (entries.get(parent(path)) != DIRECTORY) {
            throw new NoSuchFileException(parent(path));
        }
    }

    @Override
    public synchronized void createDirectories(String directory) {
        for (String path = plain(directory); !path.equals("."); path = parent(path)) {
            entries.put(path, DIRECTORY);
        }
    }

    @Override
    public synchronized void rename(String from, String to) throws IOException {
        checkFree(plain(to));
        if (find(from).isEmpty()) {
            throw new NoSuchFileException(from);
        }
        for (String path : tree(from)) {
            entries.put(plain(to) + path.substring(plain(from).length()), entries.remove(path));
        }
    }

    @Override
    public synchronized void delete(String path) throws IOException {
        tree(path).forEach(entries::remove);
    }

    private List<String> tree(String root) {
        return paths().stream()
                .filter(path -> (path + "/").startsWith(plain(root) + "/"))
                .toList();
    }
}
