package io.ringsort.cli;

import io.ringsort.cli.exit.Complaint;
import io.ringsort.cli.exit.Signals;
import io.ringsort.cli.files.StandardOutput;
import java.io.PrintWriter;
import java.nio.charset.Charset;

/** The entry point of {@code bin/ringsort}. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.setProperty("java.util.logging.SimpleFormatter.format", "ringsort: %5$s%n");
        Signals.runAndExit(() -> run(args));
    }

    /** Lets nothing escape, not even a missing jar: the JVM would exit with 1, which means disorder. */
    private static int run(String[] args) {
        Charset charset = Charset.defaultCharset();
        PrintWriter err = new PrintWriter(System.err, true, charset);
        try {
            ClassArchive.discardIfForeign();
            Arguments.refuseUndecodable(args);
            return Commands.execute(new PrintWriter(new StandardOutput(), true, charset), err, args);
        } catch (RuntimeException | Error e) {
            return Complaint.report(e, err);
        }
    }
}
