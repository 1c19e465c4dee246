package io.ringsort.buffer;

import org.jspecify.annotations.Nullable;

/** A failure of a sort or a job. An exception that your own comparator or combiner throws in a sort is not wrapped. */
public class RingsortException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure with its cause, if it has one. */
    public RingsortException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
