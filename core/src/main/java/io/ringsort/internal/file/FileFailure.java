package io.ringsort.internal.file;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.RingsortException;
import io.ringsort.buffer.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Words what went wrong with a record file. */
final class FileFailure {
    private FileFailure() {}

    static RingsortException of(String verb, Path file, IOException cause) {
        return Thread.currentThread().isInterrupted() // which closes the channel in use
                ? new CancelledException("interrupted while trying to " + verb + " " + file, cause)
                : new StorageException(
                        "cannot " + verb + " the record file " + file + ": " + reason(file, cause), cause);
    }

    /** The cause may name a draft, which the caller has never heard of. */
    private static String reason(Path file, IOException cause) {
        if (cause instanceof NoSuchFileException && Files.notExists(file)) {
            return Files.notExists(file.resolveSibling(".")) ? "its directory does not exist" : "it does not exist";
        }
        return cause.toString();
    }
}
