package io.ringsort.cli;

import java.io.PrintWriter;
import java.io.StringWriter;

/** Runs each argument as a command, in one JVM, and prints its exit code and what it said. It needs only the release's jars. */
public final class CommandBatch {
    private CommandBatch() {}

    public static void main(String[] commands) {
        for (String command : commands) {
            StringWriter said = new StringWriter();
            int exitCode = Commands.execute(new PrintWriter(said), new PrintWriter(said), command.split(" "));
            System.out.println(exitCode + " " + said.toString().strip());
        }
    }
}
