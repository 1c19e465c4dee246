package io.ringsort.mapreduce.internal.store;

import io.ringsort.mapreduce.FileStore;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The file system of this machine. Its streams are channels, so an interrupt stops a task that waits on them. */
public enum LocalFileStore implements FileStore, FileVersion.Source {
    INSTANCE;

    @Override
    public Optional<Entry> find(String path) throws IOException {
        try {
            return Optional.of(describe(Path.of(path)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    private static Entry describe(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        return new Entry(nameOf(path), attributes.isDirectory(), attributes.size());
    }

    @Override
    public FileVersion.Status status(String file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(Path.of(file), BasicFileAttributes.class);
        return new FileVersion.Status(
                attributes.size(),
                attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS),
                Objects.toString(attributes.fileKey(), ""),
                true);
    }

    private static String nameOf(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    @Override
    public List<Entry> list(String directory) throws IOException {
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(Path.of(directory))) {
            for (Path child : children) {
                try {
                    entries.add(describe(child));
                } catch (NoSuchFileException e) {
                    // A broken link, or a file that has just gone: only a job that goes on to open it should fail.
                    entries.add(new Entry(nameOf(child), false, 0));
                }
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        return entries;
    }

    @Override
    public InputStream open(String file, long offset) throws IOException {
        Path path = Path.of(file);
        if (!Files.readAttributes(path, BasicFileAttributes.class).isRegularFile()) {
            // A pipe has no length to divide, and would pass for an empty file.
            throw new FileSystemException(file, null, "not a regular file");
        }
        FileChannel channel = FileChannel.open(path);
        try {
            return Channels.newInputStream(channel.position(offset));
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    @Override
    public OutputStream create(String file) throws IOException {
        return Channels.newOutputStream(
                FileChannel.open(Path.of(file), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
    }

    @Override
    public void createDirectories(String directory) throws IOException {
        Path path = Path.of(directory);
        if (!Files.isDirectory(path)) { // createDirectories refuses a link to a directory on Java 17
            Files.createDirectories(path);
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(Path.of(from), Path.of(to));
    }

    @Override
    public void sync(String path) throws IOException {
        boolean isDirectory = Files.isDirectory(Path.of(path));
        boolean mustWrite = !isDirectory && File.separatorChar != '/'; // Windows
        try (FileChannel channel =
                FileChannel.open(Path.of(path), mustWrite ? StandardOpenOption.WRITE : StandardOpenOption.READ)) {
            channel.force(true);
        } catch (IOException e) {
            // A directory cannot be opened on Windows or without the right to list it, nor synced on some file systems.
            if (!isDirectory || !(e instanceof AccessDeniedException || isUnsupported(e))) {
                throw e;
            }
        }
    }

    /** Java gives EINVAL only as text in the user's language, so this compares it with a sync that is known to give it. */
    private static boolean isUnsupported(IOException failure) {
        if ("Invalid argument".equals(failure.getMessage())) {
            return true;
        }
        try (FileChannel device = FileChannel.open(Path.of("/dev/null"))) {
            device.force(true);
            return false;
        } catch (IOException e) {
            return Objects.equals(e.getMessage(), failure.getMessage());
        }
    }

    @Override
    public void delete(String path) throws IOException {
        if (Files.isDirectory(Path.of(path), LinkOption.NOFOLLOW_LINKS)) {
            for (Entry child : list(path)) {
                delete(child.path());
            }
        }
        Files.deleteIfExists(Path.of(path));
    }
}
