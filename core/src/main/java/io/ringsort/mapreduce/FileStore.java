package io.ringsort.mapreduce;

import io.ringsort.mapreduce.internal.store.LocalFileStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/**
 * Where a job's files are: the local disk, HDFS, or a map in a test. A path is a string with {@code /} between its
 * parts. A store is called from several threads at once.
 */
public interface FileStore {
    /** Returns the file system of this machine. */
    static FileStore local() {
        return LocalFileStore.INSTANCE;
    }

    /** Describes the file or directory at {@code path}, if there is one. */
    Optional<Entry> find(String path) throws IOException;

    /** Describes the children of a directory, in any order. */
    List<Entry> list(String directory) throws IOException;

    /** Opens a file for reading from byte {@code offset} on. The caller closes the stream. */
    InputStream open(String file, long offset) throws IOException;

    /** Creates a file that does not exist yet, in a directory that does. The caller closes the stream. */
    OutputStream create(String file) throws IOException;

    /** Creates a directory and its missing parents. It may exist already. */
    void createDirectories(String directory) throws IOException;

    /**
     * Moves a file or a whole directory. The parent of {@code to} exists; it fails if {@code to} does. If this takes more
     * than one step, a job's output is still whole once it has {@code _SUCCESS}, but can be seen in part before.
     */
    void rename(String from, String to) throws IOException;

    /**
     * Returns once a file's bytes, or the names in a directory, would outlast a power cut. A job calls it for all its output
     * before {@code _SUCCESS} appears, and now and then for a large file that it is still writing. By default it does nothing,
     * which suits a store that has done so when a file is closed.
     */
    default void sync(String path) throws IOException {}

    /** Deletes a file or a whole directory, if there is one. */
    void delete(String path) throws IOException;

    /** Returns the hosts that hold a range of a file, best first. By default there are none. */
    default List<String> hosts(String file, long start, long length) throws IOException {
        return List.of();
    }

    /** Returns the size of a file's blocks, which is its split size unless a limit says otherwise: by default 32 MiB. */
    default long blockSize(String file) throws IOException {
        return 32L << 20;
    }

    /**
     * A file or a directory.
     *
     * @param path a path by which the store finds it again
     * @param isDirectory whether it is a directory
     * @param length a file's size in bytes, as written and read; a job checks its output by it
     */
    record Entry(String path, boolean isDirectory, long length) {
        /** Returns the last part of the path. */
        public String name() {
            return path.substring(path.lastIndexOf('/') + 1);
        }
    }
}
