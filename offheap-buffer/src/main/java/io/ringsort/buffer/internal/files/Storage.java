package io.ringsort.buffer.internal.files;

import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.memory.OffHeap;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** The engine's only way to the disk. It is called from several threads at once. */
public interface Storage {
    /** Returns a path for a spill file that does not exist yet, in a directory that does. */
    Path newPath(long expectedBytes) throws IOException;

    /** Returns the name of the setting that chooses the directories, for the message when one is full. */
    default String directorySetting() {
        return Setting.TEMP_DIRS.property();
    }

    /** Creates a file that only its owner can read. */
    default WritableByteChannel create(Path file) throws IOException {
        return FileChannel.open(
                file, Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), OwnerOnly.file(file));
    }

    /**
     * Maps part of a file, and keeps no descriptor open. The calling thread is never interrupted.
     *
     * @throws EOFException if the file ends before that part does
     */
    default ByteBuffer map(Path file, long offset, int length) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            if (channel.size() < offset + length) {
                throw new EOFException("it has been cut to " + channel.size() + " bytes");
            }
            return OffHeap.CURRENT.map(channel, offset, length);
        }
    }

    /**
     * Copies part of a file to the heap, and keeps no descriptor open.
     *
     * @throws EOFException if the file ends before that part does
     */
    default ByteBuffer read(Path file, long offset, int length) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) { // which an interrupt does not close
            if (in.length() < offset + length) {
                throw new EOFException("it has been cut to " + in.length() + " bytes");
            }
            byte[] bytes = new byte[length];
            in.seek(offset);
            in.readFully(bytes);
            return ByteBuffer.wrap(bytes);
        }
    }

    /** Ends what {@link #map} returned, which nobody will touch again. */
    default void unmap(ByteBuffer window) {
        OffHeap.CURRENT.release(window);
    }

    default void delete(Path file) throws IOException {
        Files.deleteIfExists(file);
    }

    /** Called after every file has been deleted, and again if it failed. */
    default void close() throws IOException {}
}
