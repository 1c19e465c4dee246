package io.ringsort.cli.sort;

import java.util.ArrayList;
import java.util.Arrays;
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
    private static final Map<String, String> CHECK_MODES =
            Map.of("--check=diagnose-first", "-c", "--check=quiet", "-C", "--check=silent", "-C");

    @Override
    public boolean preprocess(Stack<String> args, CommandSpec command, ArgSpec unused, Map<String, Object> info) {
        List<String> spelled = new ArrayList<>();
        while (!args.isEmpty() && !args.peek().equals("--")) {
            String arg = args.pop();
            arg = CHECK_MODES.getOrDefault(arg, arg);
            if (arg.startsWith("--")) {
                spelled.add(longOption(arg, args, command));
            } else if (arg.startsWith("-") && arg.length() > 1) {
                spelled.addAll(shortOptions(arg, args, command));
            } else {
                spelled.add(arg);
            }
        }
        Collections.reverse(spelled);
        args.addAll(spelled);
        return false;
    }

    private static List<String> shortOptions(String cluster, Stack<String> rest, CommandSpec command) {
        List<String> spelled = new ArrayList<>();
        for (int at = 1; at < cluster.length(); at++) {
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

    /** Any start of a name will do, if it is the start of only one. */
    private static String longOption(String arg, Stack<String> rest, CommandSpec command) {
        int equals = arg.indexOf('=');
        String name = equals < 0 ? arg : arg.substring(0, equals);
        List<OptionSpec> candidates = new ArrayList<>(command.options());
        candidates.removeIf(option -> !option.longestName().startsWith(name));
        if (candidates.size() > 1) {
            Object[] names = candidates.stream().map(OptionSpec::longestName).toArray();
            throw new ParameterException(command.commandLine(), "'" + name + "' could be " + Arrays.toString(names));
        }
        if (candidates.isEmpty() || (equals >= 0 && !takesValue(candidates.get(0)))) {
            throw unsupported(command, candidates.isEmpty() ? name : arg);
        }
        OptionSpec option = candidates.get(0);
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
