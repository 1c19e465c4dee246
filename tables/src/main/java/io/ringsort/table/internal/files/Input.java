package io.ringsort.table.internal.files;

import static java.util.Objects.requireNonNull;

import io.ringsort.table.TableException;
import java.io.IOException;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A file or a stream to read.
 *
 * @param file where it can be found in the file system, if anywhere
 * @param size that of a regular file
 * @param stream opens one that is the caller's, and so is never closed
 */
public record Input(
        String name,
        @Nullable Path file,
        OptionalLong size,
        @Nullable Opener<ReadableByteChannel> stream) {
    /** The name of standard input. */
    public static final String STANDARD = "-";

    /** Refuses a file that cannot be read, without opening it: a FIFO would notice that. */
    public static Input ofFile(String name, Path file) {
        try {
            file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (attributes.isDirectory()) {
                throw new IOException("Is a directory");
            }
            return new Input(
                    name,
                    file,
                    attributes.isRegularFile() ? OptionalLong.of(attributes.size()) : OptionalLong.empty(),
                    null);
        } catch (IOException e) {
            throw new TableException("cannot read " + name, e);
        }
    }

    public static Input ofStream(String name, @Nullable Path file, Opener<ReadableByteChannel> stream) {
        return new Input(name, file, OptionalLong.empty(), stream);
    }

    public boolean isStream() {
        return stream != null;
    }

    /** Returns whether its channel is that of a regular file, as standard input's may be. */
    public boolean isRegular() {
        return size.isPresent() || (stream != null && file != null && Files.isRegularFile(file));
    }

    public ReadableByteChannel open() throws IOException {
        return stream != null
                ? stream.open()
                : FilePaths.openInterruptibly(requireNonNull(file), StandardOpenOption.READ);
    }

    @Override
    public String toString() {
        return stream != null && name.equals(STANDARD) ? "standard input" : name;
    }
}
