package io.ringsort.cli;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.Complaint;
import io.ringsort.cli.exit.ExitCode;
import io.ringsort.cli.flags.Flag;
import io.ringsort.cli.flags.Flags;
import io.ringsort.cli.flags.SortHelp;
import io.ringsort.cli.jobs.Join;
import io.ringsort.cli.jobs.PhoneTraffic;
import io.ringsort.cli.jobs.RunCommand;
import io.ringsort.cli.jobs.SecondarySort;
import io.ringsort.cli.jobs.StreamCommand;
import io.ringsort.cli.jobs.TeraGen;
import io.ringsort.cli.jobs.TeraSort;
import io.ringsort.cli.jobs.TeraValidate;
import io.ringsort.cli.jobs.WordCount;
import io.ringsort.cli.sort.SortCommand;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParseResult;

/** Finds the command that the arguments name, and runs it. */
final class Commands {
    private final List<String> arguments;
    private final PrintWriter out;
    private final PrintWriter err;
    private final RingsortCommand root = new RingsortCommand();

    /** What follows the word {@code sort}, if picocli came upon it. */
    private final List<String> sortArguments = new ArrayList<>();

    private Commands(List<String> arguments, PrintWriter out, PrintWriter err) {
        this.arguments = arguments;
        this.out = out;
        this.err = err;
    }

    static int execute(PrintWriter out, PrintWriter err, String... args) {
        try {
            return new Commands(List.of(args), out, err).execute();
        } catch (Exception e) {
            return Complaint.report(e, err);
        }
    }

    /** Returns the description of every command. */
    static CommandLine commandLine() {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        return new Commands(List.of(), nowhere, nowhere).describe();
    }

    private int execute() throws Exception {
        int name = firstAfterProperties();
        if (name < arguments.size() && arguments.get(name).equals(SortHelp.NAME)) {
            List<String> others = new ArrayList<>(arguments);
            others.remove(name);
            return sort(others); // without loading picocli
        }
        ParseResult parsed = describe().parseArgs(arguments.toArray(String[]::new));
        Integer helped = CommandLine.executeHelpRequest(parsed);
        if (helped != null) {
            return helped;
        }
        if (!parsed.hasSubcommand()) {
            throw new CommandException("a command is needed; see 'ringsort --help'");
        }
        PropertyFlags.apply(root.properties);
        return parsed.subcommand().commandSpec().userObject() instanceof Callable<?> command
                ? root.monitor.watch(arguments, err, () -> (Integer) command.call())
                : sort(sortArguments);
    }

    private int sort(List<String> given) throws Exception {
        Flags flags = Flags.parse(given);
        if (flags.has(Flag.HELP) || flags.has(Flag.VERSION)) {
            CommandLine all = describe();
            if (flags.has(Flag.HELP)) {
                Objects.requireNonNull(all.getSubcommands().get(SortHelp.NAME)).usage(out);
            } else {
                all.printVersionHelp(out);
            }
            return ExitCode.OK;
        }
        PropertyFlags.apply(flags.all(Flag.PROPERTY));
        root.monitor.configure(flags.has(Flag.STATS), flags.last(Flag.REPORT), flags.has(Flag.NO_PROGRESS));
        return root.monitor.watch(arguments, err, new SortCommand(flags, root.monitor, err)::run);
    }

    private CommandLine describe() {
        CommandLine line = new CommandLine(root);
        line.addSubcommand(SortHelp.NAME, SortHelp.describe(sortArguments));
        for (Class<?> command : annotatedCommands()) {
            CommandLine subcommand = new CommandLine(command);
            subcommand.getCommandSpec().versionProvider(line.getCommandSpec().versionProvider());
            line.addSubcommand(subcommand);
        }
        return line.setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setOut(out)
                .setErr(err);
    }

    private int firstAfterProperties() {
        int first = 0;
        while (first < arguments.size() && arguments.get(first).startsWith("-D")) {
            first++;
        }
        return first;
    }

    /** Reading a command's annotations takes milliseconds, so read only those of the one that will run. */
    private List<Class<?>> annotatedCommands() {
        List<Class<?>> all = List.of(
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
        int name = firstAfterProperties();
        for (Class<?> command : all) {
            if (name < arguments.size()
                    && command.getAnnotation(Command.class).name().equals(arguments.get(name))) {
                return List.of(command);
            }
        }
        return all;
    }
}
