package io.ringsort.cli;

import java.io.PrintWriter;

/** Turns a failure into one line and an exit code. */
final class Failures {
    private Failures() {}

    static int report(Throwable failure, PrintWriter err) {
        String message = failure.getMessage();
        err.println("ringsort: " + (message == null ? failure.toString() : message.replaceAll("\\R", " ")));
        err.flush();
        return ExitCode.TROUBLE;
    }
}
