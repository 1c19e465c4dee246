package io.ringsort.mapreduce.internal.failure;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.buffer.RingsortException;
import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.JobException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.HexFormat;

/** Builds the messages of {@link JobException}. */
public final class FailureWording {
    private static final int MAX_KEY_CHARS = 200;

    private static final int MAX_LINE_BYTES = 60;

    private FailureWording() {}

    /** Returns an exception that says {@code where} and what failed, with the first cause as its direct cause. */
    public static JobException at(String where, Throwable thrown) {
        return at(where, thrown, "");
    }

    public static JobException at(String where, Throwable thrown, String suffix) {
        Throwable failure = Cleanup.original(thrown);
        Throwable cause = failure instanceof JobException own && own.getCause() != null ? own.getCause() : failure;
        return new JobException(where + ": " + describe(failure) + suffix, cause);
    }

    /** Leaves out the class of an exception whose message tells all. */
    public static String describe(Throwable thrown) {
        if (thrown instanceof NoSuchFileException || thrown instanceof AccessDeniedException) {
            return thrown.getMessage()
                    + (thrown instanceof NoSuchFileException ? " does not exist" : ": permission denied");
        }
        boolean plain = thrown instanceof RingsortException
                || thrown.getClass() == IOException.class
                || thrown.getClass() == IllegalArgumentException.class;
        return plain && thrown.getMessage() != null ? thrown.getMessage() : thrown.toString();
    }

    /** Shows the first bytes of a line, with nothing in them that a terminal would act on. */
    public static String describeStart(Text line) {
        int shown = Math.min(line.length(), MAX_LINE_BYTES);
        String text = printable(new String(line.array(), line.offset(), shown, UTF_8));
        return "'" + text + (shown < line.length() ? "...'" : "'");
    }

    public static String describeKey(Object key) {
        String text = key instanceof byte[] bytes
                ? HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, MAX_KEY_CHARS))
                : key.toString();
        return "'" + printable(text.length() > MAX_KEY_CHARS ? text.substring(0, MAX_KEY_CHARS) + "..." : text) + "'";
    }

    private static String printable(String text) {
        return text.replace("\t", "\\t")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replaceAll("[\\p{Cc}\\p{Cf}]", "?");
    }
}
