package io.ringsort.buffer;

import org.jspecify.annotations.Nullable;

/** A spill file no longer holds what was written. The message names it; none of the damage was handed out. */
public final class CorruptionException extends RingsortException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure with its cause, if it has one. */
    public CorruptionException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
