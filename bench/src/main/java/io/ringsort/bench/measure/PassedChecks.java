package io.ringsort.bench.measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Remembers, from one fork to the next, which outputs have passed their checks. Most rounds give the same output, and a check can take
 * longer than the work.
 */
public record PassedChecks(Path scratch) {
    /** Throws if the output is wrong. */
    @FunctionalInterface
    public interface Check<E extends Exception> {
        void run() throws IOException, E;
    }

    /**
     * Runs the check, unless the same subject has passed it.
     *
     * @param subject all that the verdict depends on: the work, the input, and a digest of the output
     */
    public <E extends Exception> void require(List<?> subject, Check<E> check) throws IOException, E {
        Path mark = scratch.resolve("passed-" + subject);
        if (!Files.exists(mark)) {
            check.run();
            Files.createFile(mark);
        }
    }
}
