package io.ringsort.mapreduce.internal.output;

import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.internal.store.StorePaths;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a directory must hold. The count comes first, so a manifest that was written in part is an error, never a shorter
 * list.
 *
 * <pre>
 * | directory | count: 4 | name | length: 8 | named: 1 | name | ...    strings as in DataOutput.writeUTF
 * </pre>
 *
 * @param lengths by path inside the directory
 * @param named those of the paths that are known to be files of named outputs
 */
record Manifest(String directory, Map<String, Long> lengths, Set<String> named) {
    private static final long SUBDIRECTORY = -1;

    /** Lists all that is in a directory now, at any depth. */
    static Manifest of(String directory, FileStore store) throws IOException {
        Manifest manifest = new Manifest(directory, new LinkedHashMap<>(), Set.of());
        manifest.addChildren("", directory, store);
        return manifest;
    }

    /** Lists the files in a directory, at any depth, all of which are a named output's or none. */
    static Manifest ofFiles(String directory, boolean areNamed, FileStore store) throws IOException {
        Map<String, Long> files = of(directory, store).lengths;
        files.values().removeIf(length -> length == SUBDIRECTORY);
        return new Manifest(directory, files, areNamed ? files.keySet() : Set.of());
    }

    private void addChildren(String prefix, String path, FileStore store) throws IOException {
        for (FileStore.Entry entry : store.list(path)) {
            lengths.put(prefix + entry.name(), entry.isDirectory() ? SUBDIRECTORY : entry.length());
            if (entry.isDirectory()) {
                addChildren(prefix + entry.name() + "/", entry.path(), store);
            }
        }
    }

    /** Moves the files of {@code source} to {@code place} inside this directory, adds them here, and checks that they arrived. */
    void take(Manifest source, String place, FileStore store) throws IOException {
        for (Map.Entry<String, Long> file : source.lengths.entrySet()) {
            String name = StorePaths.child(place, file.getKey());
            if (lengths.put(name, file.getValue()) != null) {
                throw new JobException("two tasks or outputs wrote a file named " + StorePaths.name(name));
            }
            if (source.named.contains(file.getKey())) {
                named.add(name);
            }
            String target = StorePaths.child(directory, name);
            if (name.contains("/")) {
                store.createDirectories(StorePaths.parent(target));
            }
            store.rename(StorePaths.child(source.directory, file.getKey()), target);
        }
        source.checkIn(StorePaths.child(directory, place), store);
    }

    /** Returns the paths of the directory and of all that it holds. */
    List<String> paths() {
        List<String> paths = new ArrayList<>(List.of(directory));
        lengths.keySet().forEach(name -> paths.add(StorePaths.child(directory, name)));
        return paths;
    }

    /** Throws unless each file is in {@code place} at its full length. It asks for them one by one. */
    void checkIn(String place, FileStore store) throws IOException {
        for (Map.Entry<String, Long> file : lengths.entrySet()) {
            String path = StorePaths.child(place, file.getKey());
            long length = store.find(path).orElseThrow(() -> missing(path)).length();
            checkLength(path, length, file.getValue());
        }
    }

    /** Throws unless each entry is in {@code listing} at its full length. */
    void checkIn(Manifest listing) throws IOException {
        for (Map.Entry<String, Long> file : lengths.entrySet()) {
            String path = StorePaths.child(listing.directory, file.getKey());
            Long length = listing.lengths.get(file.getKey());
            if (length == null) {
                throw missing(path);
            }
            checkLength(path, length, file.getValue());
        }
    }

    private static IOException missing(String path) {
        return new IOException(path + " was written, but is missing");
    }

    private static void checkLength(String path, long found, long written) throws IOException {
        if (found != written) {
            throw new IOException(path + " has " + found + " bytes, but " + written + " were written");
        }
    }

    void write(String file, FileStore store) throws IOException {
        try (OutputStream stream = store.create(file)) {
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(stream));
            out.writeUTF(directory);
            out.writeInt(lengths.size());
            for (Map.Entry<String, Long> entry : lengths.entrySet()) {
                out.writeUTF(entry.getKey());
                out.writeLong(entry.getValue());
                out.writeBoolean(named.contains(entry.getKey()));
            }
            out.flush();
        }
    }

    static Manifest read(String file, FileStore store) throws IOException {
        try (InputStream stream = store.open(file, 0)) {
            DataInputStream in = new DataInputStream(new BufferedInputStream(stream));
            Manifest manifest = new Manifest(in.readUTF(), new LinkedHashMap<>(), new HashSet<>());
            for (int left = in.readInt(); left > 0; left--) {
                String name = in.readUTF();
                manifest.lengths.put(name, in.readLong());
                if (in.readBoolean()) {
                    manifest.named.add(name);
                }
            }
            return manifest;
        } catch (EOFException e) {
            throw new IOException(file + " is cut short", e);
        }
    }
}
