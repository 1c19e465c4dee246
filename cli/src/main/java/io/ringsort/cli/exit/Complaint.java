package io.ringsort.cli.exit;

import io.ringsort.table.TableException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns a failure into one line and an exit code. */
public final class Complaint {
    private Complaint() {}

    public static int report(Throwable failure, PrintWriter err) {
        // After a signal the failure is only its echo, and the JVM sets the exit code.
        if (!Signals.received() && !isClosedPipe(failure)) {
            err.println("ringsort: " + describe(failure).replaceAll("\\R", " "));
            if (System.getenv("RINGSORT_TRACE") != null) {
                failure.printStackTrace(err);
            }
            err.flush();
        }
        return exitCode(failure);
    }

    public static int exitCode(Throwable failure) {
        if (isClosedPipe(failure)) {
            return ExitCode.CLOSED_PIPE;
        }
        Throwable own = failure.getCause() instanceof CommandException cause ? cause : failure;
        return own instanceof CommandException command ? command.exitCode() : ExitCode.TROUBLE;
    }

    public static String describe(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError
                    && String.valueOf(cause.getMessage()).contains("heap")) {
                return "the Java heap of " + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MiB is full; a huge record needs several times its size, so raise -Xmx in JAVA_OPTS";
            }
        }
        // An error may mean that picocli's jar is missing.
        if (failure instanceof Exception && failure instanceof ParameterException usage) {
            return misuse(usage) + "; see '"
                    + usage.getCommandLine().getCommandSpec().qualifiedName() + " --help'";
        }
        String message = failure.getMessage();
        return message == null || failure instanceof Error ? failure.toString() : message;
    }

    private static String misuse(ParameterException usage) {
        if (usage instanceof UnmatchedArgumentException unmatched
                && !unmatched.isUnknownOption()
                && usage.getCommandLine().getParent() == null) {
            return "'" + unmatched.getUnmatched().get(0) + "' is not a command";
        }
        return String.valueOf(usage.getMessage());
    }

    private static boolean isClosedPipe(Throwable failure) {
        // The cause is asked first, since an error may mean that a jar which TableException needs is missing.
        return failure.getCause() instanceof IOException cause
                && failure instanceof TableException
                && closedPipeMessage().equals(cause.getMessage());
    }

    /** Java gives no error's number, only its text in the user's language. So break a pipe, and see what that says. */
    private static String closedPipeMessage() {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            } catch (IOException e) {
                return String.valueOf(e.getMessage());
            }
        } catch (IOException ignored) {
            // No descriptor is left for the trial.
        }
        return "Broken pipe";
    }
}
