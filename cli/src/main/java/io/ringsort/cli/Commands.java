package io.ringsort.cli;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.Complaint;
import io.ringsort.cli.exit.ExitCode;
import io.ringsort.cli.flags.Flag;
import io.ringsort.cli.flags.Flags;
import io.ringsort.cli.flags.Verb;
import io.ringsort.cli.jobs.PhoneTraffic;
import io.ringsort.cli.jobs.RunCommand;
import io.ringsort.cli.jobs.SecondarySort;
import io.ringsort.cli.jobs.StreamCommand;
import io.ringsort.cli.jobs.TeraGen;
import io.ringsort.cli.jobs.TeraSort;
import io.ringsort.cli.jobs.TeraValidate;
import io.ringsort.cli.jobs.WordCount;
import io.ringsort.cli.sort.SortCommand;
import io.ringsort.cli.sort.TableCommand;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ParseResult;

/** Finds the command that the arguments name, and runs it. */
final class Commands {
    private final List<String> arguments;
    private final PrintWriter out;
    private final PrintWriter err;
    private final RingsortCommand root = new RingsortCommand();

    /** What follows a {@link Verb}, if picocli came upon it. */
    private final List<String> unread = new ArrayList<>();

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
        Verb verb = name < arguments.size() ? Verb.named(arguments.get(name)) : null;
        if (verb != null) {
            List<String> others = new ArrayList<>(arguments);
            others.remove(name);
            return run(verb, others); // without loading picocli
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
                : run(
                        Objects.requireNonNull(
                                Verb.named(parsed.subcommand().commandSpec().name())),
                        unread);
    }

    private int run(Verb verb, List<String> given) throws Exception {
        Flags flags = Flags.parse(verb, given);
        if (flags.has(Flag.HELP) || flags.has(Flag.VERSION)) {
            CommandLine all = describe();
            if (flags.has(Flag.HELP)) {
                Objects.requireNonNull(all.getSubcommands().get(verb.toString()))
                        .usage(out);
            } else {
                all.printVersionHelp(out);
            }
            return ExitCode.OK;
        }
        PropertyFlags.apply(flags.all(Flag.PROPERTY));
        root.monitor.configure(flags.has(Flag.STATS), flags.last(Flag.REPORT), flags.has(Flag.NO_PROGRESS));
        return root.monitor.watch(
                arguments,
                err,
                verb == Verb.SORT
                        ? new SortCommand(flags, root.monitor)::run
                        : new TableCommand(verb, flags, root.monitor)::run);
    }

    private CommandLine describe() {
        CommandLine line = new CommandLine(root);
        for (Verb verb : Verb.values()) {
            line.addSubcommand(verb.toString(), verb.describe(unread));
        }
        for (Class<?> command : annotatedCommands()) {
            CommandLine subcommand = new CommandLine(command);
            subcommand.getCommandSpec().versionProvider(line.getCommandSpec().versionProvider());
            line.addSubcommand(subcommand);
        }
        line.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, Commands::listCommands);
        return line.setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setOut(out)
                .setErr(err);
    }

    private static String listCommands(Help help) {
        Map<String, Help> everyday = new LinkedHashMap<>();
        Map<String, Help> examples = new LinkedHashMap<>();
        help.subcommands()
                .forEach((name, command) -> (Verb.named(name) != null
                                        || Set.of("stream", "run", "completion").contains(name)
                                ? everyday
                                : examples)
                        .put(name, command));
        return help.commandList(everyday)
                + help.createHeading("The classic MapReduce examples:%n")
                + help.commandList(examples);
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
