package io.ringsort.table;

import io.ringsort.buffer.RingsortException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A table that cannot be read or written, or a request that does not fit it. The message names the file, and the line if one is at fault. */
public final class TableException extends RingsortException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure that has no cause. */
    public TableException(String message) {
        super(message, null);
    }

    /** Follows {@code what}, such as "cannot read a.txt", with the operating system's reason. */
    public TableException(String what, IOException cause) {
        super(what + ": " + reason(cause), cause);
    }

    private static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "No such file or directory";
        }
        if (failure instanceof AccessDeniedException) {
            return "Permission denied";
        }
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        return reason == null ? failure.toString() : reason;
    }
}
