package io.ringsort.cli.jobs;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.ExitCode;
import io.ringsort.cli.files.Input;
import io.ringsort.cli.join.JoinJobs;
import io.ringsort.cli.join.JoinJobs.Count;
import io.ringsort.cli.join.JoinJobs.Kind;
import io.ringsort.cli.join.JoinSide;
import io.ringsort.cli.table.TableFormat;
import io.ringsort.mapreduce.Counters;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The flags and files of a join. */
@Command(
        name = "join",
        description = {
            "Join two tables on a column.",
            "For each pair of rows with equal keys it writes the key, LEFT's other columns, then RIGHT's. Cells may be"
                    + " quoted as in CSV. Rows with an empty key match nothing."
        },
        preprocessor = Join.BlankSeparator.class,
        footer = {
            "%nExamples:",
            "  ringsort join --on customer=id orders.csv customers.csv joined",
            "  ringsort join -t , -1 2 orders.csv customers.csv joined"
        })
public final class Join extends JobCommand {
    @Option(
            names = "--on",
            paramLabel = "NAME[=NAME]",
            description =
                    "The key column's name, or LEFT's and RIGHT's. It finds the header and the separator, and may be repeated.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = {"-t", "--separator"},
            paramLabel = "SEP",
            description = "What is between columns; by default a tab, unless --on finds another.")
    private @Nullable String separator;

    @Option(
            names = {"-1", "--left-column"},
            paramLabel = "N",
            description = "LEFT's key column; by default 1.")
    private @Nullable Integer leftColumn;

    @Option(
            names = {"-2", "--right-column"},
            paramLabel = "N",
            description = "RIGHT's key column; by default 1.")
    private @Nullable Integer rightColumn;

    @Option(names = "--map-side", description = "Hold RIGHT in memory, and keep LEFT's order. Nothing is sorted.")
    private boolean mapSide;

    @Option(names = "--header", description = "Each file starts with column names, which then start the output.")
    private boolean header;

    @Option(names = "--left", description = "Also write LEFT's rows that match nothing.")
    private boolean keepsLeft;

    @Option(names = "--full", description = "Also write the rows of either side that match nothing.")
    private boolean keepsBoth;

    @Option(names = "--no-quotes", description = "Quotes are characters like any other.")
    private boolean noQuotes;

    @Option(names = "--reducers", paramLabel = "N", description = "The number of reducers, and of part files.")
    private @Nullable Integer reducers;

    @Parameters(
            index = "0",
            paramLabel = "LEFT",
            description = "The larger side: a file, a directory, a glob, or - for standard input.")
    private String left = "";

    @Parameters(index = "1", paramLabel = "RIGHT", description = "The side with fewer lines for each key.")
    private String right = "";

    @Parameters(index = "2", paramLabel = "OUT", description = "A directory to create.")
    private String output = "";

    @Override
    public Integer call() throws IOException {
        List<Input> leftFiles = files().listOrPipe(left);
        List<Input> rightFiles = files().listOrPipe(right);
        refuseContradictions();
        Kind kind = keepsBoth ? Kind.FULL : keepsLeft ? Kind.LEFT : Kind.INNER;
        boolean outer = kind != Kind.INNER;
        Counters counts;
        try (JoinSide lefts = new JoinSide(leftFiles, format(leftColumn, "=.*"), null, outer);
                JoinSide rights = new JoinSide(rightFiles, format(rightColumn, "^[^=]*="), lefts.separator(), outer)) {
            counts = run(job(new JoinJobs(lefts, rights, kind)).named("join")).counters();
        } catch (JobException e) {
            // A row's error has its own place, which is a line where the job's is an offset.
            throw e.getCause() instanceof CommandException cause ? cause : e;
        }
        if (counts.get(Count.JOINED_ROWS) == 0 && counts.get(Count.LEFT_ROWS) > 0) {
            warn("no keys matched; check the separator (-t) and the columns (" + (names.isEmpty() ? "-1, -2" : "--on")
                    + ")");
        }
        return ExitCode.OK;
    }

    private void refuseContradictions() {
        if (mapSide && (reducers != null || keepsBoth)) {
            throw new CommandException(
                    (keepsBoth ? "--full" : "--reducers") + " cannot go with --map-side, which has no reducers");
        }
        if (!names.isEmpty() && (leftColumn != null || rightColumn != null)) {
            throw new CommandException("--on names the columns, and cannot go with -1 or -2");
        }
        if (left.equals(Input.STANDARD) && right.equals(Input.STANDARD)) {
            throw new CommandException("only one side can be standard input");
        }
    }

    /** @param othersPart matches the part of an {@code --on} that is for the other side */
    private TableFormat format(@Nullable Integer column, String othersPart) {
        if (!names.isEmpty()) {
            return TableFormat.named(
                    names.stream()
                            .map(name -> name.replaceFirst(othersPart, ""))
                            .toList(),
                    separator,
                    !noQuotes);
        }
        if (column != null && column < 1) {
            throw new CommandException("columns are numbered from 1");
        }
        return TableFormat.numbered(
                List.of(column == null ? 0 : column - 1), header, separator == null ? "\t" : separator, !noQuotes);
    }

    private Job job(JoinJobs jobs) {
        TextOutput lines = TextOutput.to(output).separator("").verbatim();
        if (mapSide) {
            return jobs.inMappers().writing(lines);
        }
        return (reducers == null ? jobs.inReducers() : jobs.inReducers().reducers(reducers)).writing(lines);
    }

    /** Picocli trims an argument, and so would lose the space of {@code -t' '}, and take a file for the separator. */
    static final class BlankSeparator implements IParameterPreprocessor {
        @Override
        public boolean preprocess(Stack<String> args, CommandSpec command, ArgSpec unused, Map<String, Object> info) {
            for (int i = args.size() - 1; i >= 0 && !args.get(i).equals("--"); i--) {
                if (args.get(i).matches("(-t=?|--separator=)\\s+")) {
                    args.set(i, args.get(i).replaceFirst("\\S+", ""));
                    args.add(i + 1, "-t");
                }
            }
            return false;
        }
    }
}
