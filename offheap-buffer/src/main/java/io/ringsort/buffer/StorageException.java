package io.ringsort.buffer;

import org.jspecify.annotations.Nullable;

/** A file could not be created, written, read or deleted. The message names it. */
public final class StorageException extends RingsortException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure with its cause, if it has one. */
    public StorageException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
