package io.ringsort.hadoop.internal.task;

import io.ringsort.buffer.RingsortException;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Hadoop expects checked failures, and the engine carries unchecked ones. */
public final class CheckedFailures {
    private CheckedFailures() {}

    public static IOException asIoException(Throwable failure) {
        if (failure instanceof IOException checked) {
            return checked;
        }
        // A new exception each time, for the stack of the caller: the cause may come from another thread.
        Throwable cause = failure instanceof UncheckedIOException wrapper ? wrapper.getCause() : failure;
        return new IOException(
                "Spill failed: " + (cause instanceof RingsortException ? cause.getMessage() : cause), cause);
    }
}
