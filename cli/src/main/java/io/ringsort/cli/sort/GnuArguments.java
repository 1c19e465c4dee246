package io.ringsort.cli.sort;

import io.ringsort.cli.exit.CommandException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * Spells every option out as {@code --name=value}, reading the arguments by the rules of GNU's tools. Picocli's own rules
 * differ where it matters here: it would take {@code -t=} for an empty separator, and {@code -t -r} for a mistake.
 */
final class GnuArguments implements IParameterPreprocessor {
    private static final List<String> CHECK_MODES = List.of("diagnose-first", "quiet", "silent");

    @Override
    public boolean preprocess(Stack<String> args, CommandSpec command, ArgSpec unused, Map<String, Object> info) {
        List<String> spelled = new ArrayList<>();
        List<String> files = new ArrayList<>(List.of("--"));
        boolean strict = System.getenv("POSIXLY_CORRECT") != null;
        try {
            for (boolean optionsEnded = false; !args.isEmpty(); ) {
                String arg = args.pop();
                // POSIX has only -o follow a file.
                optionsEnded |=
                        strict && files.size() > 1 && !(arg.startsWith("-o") && (arg.length() > 2 || !args.isEmpty()));
                String oldKey = arg.startsWith("+") ? KeySpec.fromOldStart(arg) : null;
                if (optionsEnded || arg.equals("-") || (oldKey == null && !arg.startsWith("-"))) {
                    files.add(arg);
                } else if (arg.equals("--")) {
                    optionsEnded = true;
                } else if (oldKey != null) {
                    spelled.add("--key=" + oldKey
                            + (!args.isEmpty() && args.peek().matches("(?s)-\\d.*")
                                    ? KeySpec.fromOldEnd(args.pop())
                                    : ""));
                } else if (arg.startsWith("--")) {
                    spelled.add(longOption(arg, args, command));
                } else {
                    spelled.addAll(shortOptions(arg, args, command));
                }
            }
        } catch (CommandException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        }
        spelled.addAll(files);
        Collections.reverse(spelled);
        args.addAll(spelled);
        return false;
    }

    private static List<String> shortOptions(String cluster, Stack<String> rest, CommandSpec command) {
        List<String> spelled = new ArrayList<>();
        for (int at = 1; at < cluster.length(); at++) {
            if (cluster.charAt(at) == 'y') { // Solaris's amount of memory, which GNU sort takes and ignores
                if (at + 1 == cluster.length() && rest.isEmpty()) {
                    throw new CommandException("'-y' needs a value");
                }
                if (at + 1 == cluster.length() && rest.peek().matches("\\d*")) {
                    rest.pop();
                }
                break;
            }
            OptionSpec option = command.findOption(cluster.charAt(at));
            if (option == null) {
                throw unsupported(command, "-" + cluster.charAt(at));
            }
            if (takesValue(option)) {
                String attached = cluster.substring(at + 1);
                spelled.add(option.longestName() + "=" + (attached.isEmpty() ? next(option, rest, command) : attached));
                break;
            }
            spelled.add(option.longestName());
        }
        return spelled;
    }

    private static String longOption(String arg, Stack<String> rest, CommandSpec command) {
        int equals = arg.indexOf('=');
        String name = equals < 0 ? arg : arg.substring(0, equals);
        List<String> candidates = command.optionsMap().containsKey(name) ? List.of(name) : Abbreviations.options(name);
        if (candidates.size() > 1) {
            throw new CommandException("'" + name + "' could be " + candidates);
        }
        OptionSpec option = candidates.isEmpty() ? null : command.findOption(candidates.get(0));
        if (option == null) {
            throw unsupported(command, name);
        }
        if (equals >= 0 && option.longestName().equals("--check")) {
            return Abbreviations.expand("--check", arg.substring(equals + 1), CHECK_MODES)
                            .equals(CHECK_MODES.get(0))
                    ? "-c"
                    : "-C";
        }
        if (equals >= 0 && !takesValue(option)) {
            throw unsupported(command, arg);
        }
        if (!takesValue(option)) {
            return option.longestName();
        }
        return option.longestName() + "=" + (equals < 0 ? next(option, rest, command) : arg.substring(equals + 1));
    }

    private static boolean takesValue(OptionSpec option) {
        return option.arity().min() > 0;
    }

    private static String next(OptionSpec option, Stack<String> rest, CommandSpec command) {
        if (rest.isEmpty()) {
            throw new ParameterException(command.commandLine(), "'" + option.shortestName() + "' needs a value");
        }
        return rest.pop();
    }

    private static ParameterException unsupported(CommandSpec command, String name) {
        return new ParameterException(command.commandLine(), "the option '" + name + "' is not supported");
    }
}
