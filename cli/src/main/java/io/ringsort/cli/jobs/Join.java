package io.ringsort.cli.jobs;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.ExitCode;
import io.ringsort.cli.files.FileNames;
import io.ringsort.cli.join.JoinJobs;
import io.ringsort.cli.join.JoinJobs.Count;
import io.ringsort.cli.join.JoinJobs.Kind;
import io.ringsort.cli.join.JoinSide;
import io.ringsort.mapreduce.Counters;
import io.ringsort.mapreduce.JobException;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.files.Output;
import io.ringsort.table.internal.layout.TableFormat;
import io.ringsort.table.internal.layout.TableFormat.Syntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Mixin;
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
                    "The key column's name or position, or LEFT's and RIGHT's. It finds the header and the separator, and may be repeated.")
    private List<String> names = new ArrayList<>();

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

    @Mixin
    private TableFlags table = new TableFlags();

    @Option(names = "--left", description = "Also write LEFT's rows that match nothing.")
    private boolean keepsLeft;

    @Option(names = "--full", description = "Also write the rows of either side that match nothing.")
    private boolean keepsBoth;

    @Option(names = "--reducers", paramLabel = "N", description = "The number of reducers, and of part files.")
    private @Nullable Integer reducers;

    @Parameters(
            index = "0",
            paramLabel = "LEFT",
            description = "The larger side: a file, a directory, a glob, or - for standard input.")
    private String left = "";

    @Parameters(index = "1", paramLabel = "RIGHT", description = "The side with fewer lines for each key.")
    private String right = "";

    @Parameters(index = "2", paramLabel = "OUT", description = "A directory to create, or - for standard output.")
    private String output = "";

    @Override
    public Integer call() throws IOException {
        List<Input> leftFiles = files().listOrPipe(left);
        List<Input> rightFiles = files().listOrPipe(right);
        refuseContradictions();
        Kind kind = keepsBoth ? Kind.FULL : keepsLeft ? Kind.LEFT : Kind.INNER;
        Counters counts;
        try (JoinSide lefts = side(leftFiles, leftColumn, null, kind);
                JoinSide rights = side(rightFiles, rightColumn, lefts, kind)) {
            JoinJobs jobs = new JoinJobs(lefts, rights, kind);
            counts = output.equals(FileNames.STANDARD) ? runToStandardOutput(jobs) : run(jobs, output, null);
        } catch (JobException e) {
            // A row's error has its own place, which is a line where the job's is an offset.
            throw e.getCause() instanceof TableException cause ? cause : e;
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
        if (output.equals(FileNames.STANDARD) && reducers != null && reducers != 1) {
            throw new CommandException("--reducers makes part files, and cannot go with standard output");
        }
        if (left.equals(FileNames.STANDARD) && right.equals(FileNames.STANDARD)) {
            throw new CommandException("only one side can be standard input");
        }
    }

    /** @param lefts the left side, if this is to be the right one */
    private JoinSide side(List<Input> files, @Nullable Integer column, @Nullable JoinSide lefts, Kind kind) {
        if (column != null && column < 1) {
            throw new CommandException("columns are numbered from 1");
        }
        boolean isLeft = lefts == null;
        List<Column> keys = (names.isEmpty() ? List.of(column == null ? "1" : column.toString()) : names)
                .stream()
                        .map(name -> Column.ofText("--on", TableFlags.forSide(name, isLeft), table.style()))
                        .toList();
        TableFormat format = table.format(names.isEmpty() ? Syntax.FIELDS : Syntax.CSV, keys, isLeft);
        return new JoinSide(files, format, keys, lefts, kind != Kind.INNER);
    }

    private Counters run(JoinJobs jobs, String directory, @Nullable Output stream) {
        return run(jobs.job(mapSide, reducers, directory, stream).named("join")).counters();
    }

    /** A job must create a directory. This one gets no rows. */
    private Counters runToStandardOutput(JoinJobs jobs) throws IOException {
        Path temporary = Settings.resolve(SortSettings.defaults(), System.getProperties())
                .tempDirs()
                .get(0);
        Path parent = Files.createTempDirectory(Files.createDirectories(temporary), "ringsort.join");
        try (Output stream = FileNames.standardOutput().open(temporary)) {
            Counters counts = run(jobs, parent.resolve("out").toString(), stream);
            stream.commit();
            return counts;
        } finally {
            PathUtils.deleteDirectory(parent);
        }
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
