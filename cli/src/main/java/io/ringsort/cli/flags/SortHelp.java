package io.ringsort.cli.flags;

import io.ringsort.cli.exit.CommandException;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Describes {@code sort} to picocli, for the help and for completion. */
public final class SortHelp {
    public static final String NAME = "sort";

    private SortHelp() {}

    /** Picocli leaves what follows the name of the command alone, and adds it to {@code unread}. */
    public static CommandSpec describe(List<String> unread) {
        CommandSpec command = CommandSpec.create().name(NAME);
        command.usageMessage()
                .description("Sort lines, with the flags and the output of LC_ALL=C sort, or tables by their columns.")
                .customSynopsis("ringsort sort [OPTION]... [FILE]...")
                .sortOptions(false)
                .footer(
                        "%nExamples:",
                        "  ringsort sort -o sorted.txt big.txt",
                        "  ringsort sort --csv --by city --by amount:nr orders.csv",
                        "  ringsort sort --decompress -u -S 2G --stats log.gz > distinct.txt");
        command.addPositional(PositionalParamSpec.builder()
                .paramLabel("FILE")
                .arity("0..*")
                .type(String[].class)
                .description("A file to read. With none, or -, read standard input.")
                .build());
        for (Flag flag : Flag.values()) {
            if (flag.description != null) {
                OptionSpec.Builder option = OptionSpec.builder(flag.names()).description(flag.description);
                if (flag.valueLabel != null) {
                    option.paramLabel(flag.valueLabel).type(String.class);
                }
                command.addOption(option.build());
            }
        }
        return command.preprocessor((arguments, spec, unused, info) -> {
            while (!arguments.isEmpty()) {
                unread.add(arguments.pop());
            }
            return true;
        });
    }

    /** Returns the failure for a command line that cannot be read. */
    public static CommandException misuse(String problem) {
        return new CommandException(problem + "; see 'ringsort sort --help'");
    }
}
