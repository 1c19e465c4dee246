package io.ringsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.cli.Ringsort.Result;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Runs the command in the test's JVM, for tests that need hundreds of runs and neither pipes nor signals. */
public final class InProcess {
    private InProcess() {}

    public static Result run(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Commands.execute(new PrintWriter(out), new PrintWriter(err), args);
        return new Result(exitCode, out.toString().getBytes(UTF_8), err.toString());
    }
}
