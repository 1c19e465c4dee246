package io.ringsort.mapreduce;

import java.io.IOException;
import java.io.OutputStream;

/** What a task lends to an {@link OutputFormat}. Ringsort implements it; later releases may add methods. */
public interface OutputContext extends TaskContext {
    /** Returns the usual name of this task's file, such as {@code part-r-00003} or {@code rejects-m-00000}. */
    String fileName();

    /**
     * Creates a file that appears in the job's output directory if the job succeeds. The stream is buffered, and the
     * task closes it if you do not. Two tasks that create the same name fail the job.
     *
     * @param name a path relative to the output directory, with {@code /} between its parts
     */
    OutputStream create(String name) throws IOException;
}
