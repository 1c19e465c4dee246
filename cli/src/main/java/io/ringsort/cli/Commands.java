package io.ringsort.cli;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.Complaint;
import io.ringsort.cli.jobs.Join;
import io.ringsort.cli.jobs.PhoneTraffic;
import io.ringsort.cli.jobs.RunCommand;
import io.ringsort.cli.jobs.SecondarySort;
import io.ringsort.cli.jobs.StreamCommand;
import io.ringsort.cli.jobs.TeraGen;
import io.ringsort.cli.jobs.TeraSort;
import io.ringsort.cli.jobs.TeraValidate;
import io.ringsort.cli.jobs.WordCount;
import io.ringsort.cli.report.Monitor;
import io.ringsort.cli.sort.SortCommand;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParseResult;

/** Finds the command that the arguments name, and runs it. */
final class Commands {
    /** In the order that the help lists them. */
    private static final List<Class<?>> ALL = List.of(
            SortCommand.class,
            WordCount.class,
            Join.class,
            SecondarySort.class,
            PhoneTraffic.class,
            TeraGen.class,
            TeraSort.class,
            TeraValidate.class,
            StreamCommand.class,
            RunCommand.class,
            CompletionCommand.class);

    private Commands() {}

    static int execute(PrintWriter out, PrintWriter err, String... args) {
        return commandLine(args).setOut(out).setErr(err).execute(args);
    }

    static CommandLine commandLine(String... args) {
        RingsortCommand root = new RingsortCommand();
        CommandLine line = new CommandLine(root);
        for (Class<?> command : commandsFor(args)) {
            CommandLine subcommand = new CommandLine(command);
            subcommand.getCommandSpec().versionProvider(line.getCommandSpec().versionProvider());
            line.addSubcommand(subcommand);
        }
        return line.setExpandAtFiles(false)
                .setExecutionStrategy(parsed -> runWatched(root.monitor, parsed))
                .setOverwrittenOptionsAllowed(true)
                .setParameterExceptionHandler((failure, arguments) -> Complaint.report(failure, line.getErr()))
                .setExecutionExceptionHandler((failure, command, parsed) -> Complaint.report(failure, line.getErr()));
    }

    /** Picocli hands only its own exceptions to the handlers. */
    private static int runWatched(Monitor monitor, ParseResult parsed) {
        try {
            return monitor.execute(parsed);
        } catch (CommandException e) {
            return Complaint.report(e, parsed.commandSpec().commandLine().getErr());
        }
    }

    /** Reading a command's annotations takes milliseconds, so read only those of the one that will run. */
    private static List<Class<?>> commandsFor(String[] args) {
        int first = 0;
        while (first < args.length && args[first].startsWith("-D")) {
            first++;
        }
        for (Class<?> command : ALL) {
            if (first < args.length
                    && command.getAnnotation(Command.class).name().equals(args[first])) {
                return List.of(command);
            }
        }
        return ALL;
    }
}
