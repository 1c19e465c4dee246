package io.ringsort.mapreduce;

import io.ringsort.buffer.RingsortException;

/**
 * A job was refused, or one of its tasks failed. The message names the path, or the task and the record that it was at.
 * The cause, if any, is what your code, a format or the sort threw. The job has committed nothing.
 *
 * <p>For a task that failed on a line of text, the message has the file, the offset and the line's start. It has the
 * line's number too, unless the split starts past 256 MiB.
 */
public final class JobException extends RingsortException {
    private static final long serialVersionUID = 1;

    /** Creates an exception that says why a job cannot run. */
    public JobException(String message) {
        super(message, null);
    }

    /** Creates an exception that says where a job was when {@code cause} was thrown. */
    public JobException(String message, Throwable cause) {
        super(message, cause);
    }
}
