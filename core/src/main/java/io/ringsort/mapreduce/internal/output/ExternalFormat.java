package io.ringsort.mapreduce.internal.output;

import io.ringsort.mapreduce.DividedOutput;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.OutputFormat;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * An output format that creates its files itself, as Hadoop's do, and has the further steps of their protocol. The context
 * of its job is a {@link StagedOutput}, and that of its task an {@link Attempt}, or a {@link Subdirectory} of one.
 */
public interface ExternalFormat {
    /** Returns the external format that writes the files of {@code format}, if there is one. */
    static @Nullable ExternalFormat of(OutputFormat<?, ?> format) {
        if (format instanceof DividedOutput<?, ?> divided) {
            return of(divided.format());
        }
        return format instanceof ExternalFormat external ? external : null;
    }

    /** Returns the store that holds its directory, given the runner's. */
    FileStore store(FileStore runners);

    /** Runs before any task, and again whenever a cluster starts the job anew. */
    void setUp(StagedOutput output) throws IOException;

    /** Runs in a cluster's master, for an attempt that may not have been able to abort its writers. */
    void abortAttempt(StagedOutput output, String task, String attempt) throws IOException;

    /** What one attempt at a task lends to such a format. */
    interface Attempt {
        StagedOutput output();

        /** Returns a name from {@link OutputCommitter#taskName}. */
        String task();

        String attempt();

        /**
         * Creates a directory for this attempt alone. The files that it holds once the writers have committed become output.
         *
         * @param subdirectory their place inside the format's directory, or the empty string
         */
        String newDirectory(String subdirectory) throws IOException;
    }
}
