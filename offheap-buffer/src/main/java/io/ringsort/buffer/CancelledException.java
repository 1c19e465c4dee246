package io.ringsort.buffer;

import org.jspecify.annotations.Nullable;

/** The work was cancelled, or its thread was interrupted. The thread stays interrupted. */
public final class CancelledException extends RingsortException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure with its cause, if it has one. */
    public CancelledException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
