package io.ringsort.cli;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of {@code bin/ringsort}. */
public final class Main {
    /** In the order that the help lists them. */
    private static final List<Class<?>> COMMANDS = List.of(CompletionCommand.class);

    private Main() {}

    public static void main(String[] args) {
        Signals.runAndExit(() -> execute(commandLine(args), args));
    }

    static int execute(CommandLine line, String... args) {
        try {
            return line.execute(args);
        } catch (OutOfMemoryError | LinkageError e) { // picocli handles only exceptions
            return Failures.report(e, line.getErr());
        }
    }

    static CommandLine commandLine(String... args) {
        CommandLine line = new CommandLine(new RingsortCommand());
        commandsFor(args).forEach(line::addSubcommand);
        return line.setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setParameterExceptionHandler((failure, arguments) -> Failures.report(failure, line.getErr()))
                .setExecutionExceptionHandler((failure, command, parsed) -> Failures.report(failure, line.getErr()));
    }

    /** Reading a command's annotations takes milliseconds, so read only those of the one that will run. */
    private static List<Class<?>> commandsFor(String[] args) {
        int first = 0;
        while (first < args.length && args[first].startsWith("-D")) {
            first++;
        }
        for (Class<?> command : COMMANDS) {
            if (first < args.length
                    && command.getAnnotation(Command.class).name().equals(args[first])) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }
}
