package io.ringsort.cli.flags;

import io.ringsort.cli.exit.CommandException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The commands that read their own arguments, since loading picocli takes longer than a small sort. That only shows their help. */
public enum Verb {
    SORT(
            "[OPTION]... [FILE]...",
            "Sort lines, with the flags and the output of LC_ALL=C sort, or tables by their columns.",
            """
            With no FILE, or -, it reads standard input.

            Examples:
              ringsort sort -o sorted.txt big.txt
              ringsort sort --csv --by city --by amount:nr orders.csv
              ringsort sort --csv --unique-by customer --by day:date:r orders.csv
              ringsort sort --decompress -u -S 2G --stats log.gz > distinct.txt"""),
    GROUP("[OPTION]... [FILE]...", "Write a row for each key of a table, with counts, sums and the like.", """
            With no FILE, or -, it reads standard input. Missing cells are left out.

            Examples:
              ringsort group --by customer --count --sum amount orders.csv
              ringsort group --jsonl --by user.id --max time:date events.jsonl.gz"""),
    JOIN("[OPTION]... LEFT RIGHT [DIR]", "Join two tables on a key.", """
            Each side is a file, a directory, a glob, or - for standard input. For each pair
            of rows with equal keys it writes the key, LEFT's other cells, then RIGHT's. An
            empty key matches nothing. With DIR, it creates that directory for the result.
            --skip, --subheader, --footer and --encoding take A=B for a value on each side.

            Examples:
              ringsort join --on customer=id orders.csv customers.csv
              ringsort join --anti --on email:f members.csv bounced.csv"""),
    DIFF("--on KEY [OPTION]... OLD NEW", "Write the rows of a table that were added, removed or changed.", """
            It exits with 0 if the tables are the same, 1 if they differ, and 2 for trouble.
            --skip, --subheader, --footer and --encoding take A=B for a value on each side.

            Example:
              ringsort diff --on id monday.csv tuesday.csv""");

    private final String synopsis;
    private final String description;
    private final String footer;

    Verb(String synopsis, String description, String footer) {
        this.synopsis = synopsis;
        this.description = description;
        this.footer = footer;
    }

    public static @Nullable Verb named(String name) {
        for (Verb verb : values()) {
            if (verb.toString().equals(name)) {
                return verb;
            }
        }
        return null;
    }

    /** Returns its options, in the order of its help. */
    private List<Flag> flags() {
        List<Flag> flags = new ArrayList<>(
                switch (this) {
                    case SORT -> Flag.range(Flag.FILE_LIST, Flag.UNIQUE_BY);
                    case GROUP ->
                        List.of(
                                Flag.BY,
                                Flag.COUNT,
                                Flag.SUM,
                                Flag.MEAN,
                                Flag.MIN,
                                Flag.MAX,
                                Flag.FIRST,
                                Flag.LAST,
                                Flag.REVERSE);
                    case JOIN -> Flag.range(Flag.ON, Flag.REDUCERS);
                    case DIFF -> List.of(Flag.ON);
                });
        if (this != SORT) {
            Collections.addAll(
                    flags,
                    Flag.NUMERIC,
                    Flag.FOLD,
                    Flag.LOCALE,
                    Flag.OUTPUT,
                    Flag.WRITE_AS,
                    Flag.CSV,
                    Flag.JSON_LINES,
                    Flag.SEPARATOR,
                    Flag.HEADER);
        }
        flags.addAll(Flag.range(Flag.NO_HEADER, Flag.COMPRESS_PROGRAM));
        flags.addAll(Flag.range(Flag.PROPERTY, Flag.VERSION));
        return flags;
    }

    /** Returns its option that has this whole name, with the dashes. */
    @Nullable
    Flag flag(String name) {
        for (Flag flag : flags()) {
            if (flag.names.contains(name)) {
                return flag;
            }
        }
        return null;
    }

    /** Describes it to picocli, which leaves what follows the name of the command alone, and adds it to {@code unread}. */
    public CommandSpec describe(List<String> unread) {
        CommandSpec command = CommandSpec.create().name(toString());
        command.usageMessage()
                .description(description)
                .customSynopsis("ringsort " + this + " " + synopsis)
                .sortOptions(false)
                .footer("%n" + footer);
        command.addPositional(PositionalParamSpec.builder()
                .paramLabel("FILE")
                .arity("0..*")
                .type(String[].class)
                .hidden(true)
                .build());
        for (Flag flag : flags()) {
            String help = this == SORT ? flag.description : flag.forTables;
            if (help != null) {
                OptionSpec.Builder option =
                        OptionSpec.builder(flag.names.toArray(String[]::new)).description(help);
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
    public CommandException misuse(String problem) {
        return new CommandException(problem + "; see 'ringsort " + this + " --help'");
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
