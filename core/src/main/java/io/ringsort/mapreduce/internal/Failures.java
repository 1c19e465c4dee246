package io.ringsort.mapreduce.internal;

import io.ringsort.buffer.RingsortException;
import io.ringsort.mapreduce.JobException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.HexFormat;
import java.util.List;

/** Words failures for the messages of {@link JobException}, and keeps the first of several. */
final class Failures {
    private static final int MAX_KEY_CHARS = 200;

    /** A step that may fail. */
    @FunctionalInterface
    interface Step {
        void run() throws Exception;
    }

    private Failures() {}

    /** Returns an exception that says {@code where} and what failed, with the first cause as its direct cause. */
    static JobException at(String where, Throwable thrown) {
        Throwable cause = thrown instanceof JobException own && own.getCause() != null ? own.getCause() : thrown;
        return new JobException(where + ": " + describe(thrown), cause);
    }

    /** Leaves out the class of an exception whose message tells all. */
    static String describe(Throwable thrown) {
        if (thrown instanceof NoSuchFileException || thrown instanceof AccessDeniedException) {
            return thrown.getMessage()
                    + (thrown instanceof NoSuchFileException ? " does not exist" : ": permission denied");
        }
        boolean plain = thrown instanceof RingsortException
                || thrown.getClass() == IOException.class
                || thrown.getClass() == IllegalArgumentException.class;
        return plain && thrown.getMessage() != null ? thrown.getMessage() : thrown.toString();
    }

    static String describeKey(Object key) {
        String text = key instanceof byte[] bytes
                ? HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, MAX_KEY_CHARS))
                : key.toString();
        return "'" + (text.length() > MAX_KEY_CHARS ? text.substring(0, MAX_KEY_CHARS) + "..." : text) + "'";
    }

    /** Runs a clean-up after {@code first}, which whatever it throws must not hide. */
    static void suppress(Throwable first, Step cleanUp) {
        try {
            cleanUp.run();
        } catch (Throwable later) {
            if (!later.equals(first) && !later.equals(first.getCause())) {
                first.addSuppressed(later);
            }
        }
    }

    /** Runs every step, then throws the first failure, if any. */
    static void runAll(List<Step> steps) throws Exception {
        for (int i = 0; i < steps.size(); i++) {
            try {
                steps.get(i).run();
            } catch (Throwable first) {
                steps.subList(i + 1, steps.size()).forEach(step -> suppress(first, step));
                throw first;
            }
        }
    }
}
