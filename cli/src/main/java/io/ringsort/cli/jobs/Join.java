package io.ringsort.cli.jobs;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.ExitCode;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.CacheFile;
import io.ringsort.mapreduce.Context;
import io.ringsort.mapreduce.Counters;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** An inner join, in the reducers or, if one side fits in memory, in the mappers. */
@Command(
        name = "join",
        description = {
            "Join two delimited files on a column.",
            "For each pair of lines with equal keys it writes the key, LEFT's other columns, then RIGHT's. Columns may be"
                    + " quoted as in CSV. Lines with an empty key join nothing."
        },
        footer = {"%nExample:", "  ringsort join -t , -1 2 orders.csv customers.csv joined"})
public final class Join extends JobCommand {
    private enum Count {
        LEFT_ROWS,
        JOINED_ROWS
    }

    /** False sorts first, so a key's right rows reach the reducer before its left ones. */
    private record Tagged(Text key, boolean left) {
        boolean isHeader() {
            return key.length() == 0;
        }
    }

    @Option(
            names = {"-t", "--separator"},
            paramLabel = "SEP",
            description = "What is between columns; by default a tab.")
    private String separator = "\t";

    @Option(
            names = {"-1", "--left-column"},
            paramLabel = "N",
            description = "LEFT's key column; by default 1.")
    private int leftColumn = 1;

    @Option(
            names = {"-2", "--right-column"},
            paramLabel = "N",
            description = "RIGHT's key column; by default 1.")
    private int rightColumn = 1;

    @Option(
            names = "--map-side",
            description = "Hold RIGHT, one file, in memory, and keep LEFT's order. Nothing is sorted.")
    private boolean mapSide;

    @Option(names = "--header", description = "Each file starts with column names, which then start the output.")
    private boolean header;

    @Option(names = "--reducers", paramLabel = "N", description = "The number of reducers, and of part files.")
    private @Nullable Integer reducers;

    @Parameters(index = "0", paramLabel = "LEFT", description = "The larger side: a file, a directory or a glob.")
    private String left = "";

    @Parameters(index = "1", paramLabel = "RIGHT", description = "The side with fewer lines for each key.")
    private String right = "";

    @Parameters(index = "2", paramLabel = "OUT", description = "A directory to create.")
    private String output = "";

    @Override
    public Integer call() {
        separator = separator.replace("\\t", "\t");
        if (separator.isEmpty() || leftColumn < 1 || rightColumn < 1) {
            throw new CommandException("the separator cannot be empty, and columns are numbered from 1");
        }
        if (mapSide && reducers != null) {
            throw new CommandException("--reducers cannot go with --map-side, which has none");
        }
        Counters counts =
                run((mapSide ? inMappers() : inReducers()).named("join")).counters();
        if (counts.get(Count.JOINED_ROWS) == 0 && counts.get(Count.LEFT_ROWS) > 0) {
            warn("no keys matched; check the separator (-t) and the columns (-1, -2)");
        }
        return ExitCode.OK;
    }

    private Job inReducers() {
        Job.Reduced<Text, Text> joined = Job.reading(TextInput.of(left))
                .map(Codecs.ofRecord(Tagged.class), Codecs.TEXT, (offset, line, out) -> {
                    Row row = Row.parse(line, separator, leftColumn, header && offset == 0);
                    if (row != null) {
                        out.emit(new Tagged(row.key(), true), row.keyFirst());
                    }
                })
                .alsoReading(TextInput.of(right), (offset, line, out) -> {
                    Row row = Row.parse(line, separator, rightColumn, header && offset == 0);
                    if (row != null) {
                        out.emit(new Tagged(row.key(), false), row.others());
                    }
                })
                .partitioner((tag, row, count) ->
                        tag.isHeader() ? 0 : Math.floorMod(tag.key().hashCode(), count))
                .rawGroupingComparator(RawComparators.TEXT)
                .reduce((first, rows, out) -> {
                    List<Text> rightRows = new ArrayList<>();
                    for (Text row : rows) {
                        if (!rows.key().left()) {
                            rightRows.add(row);
                        } else if (first.isHeader()) {
                            rightRows.stream().limit(1).forEach(names -> out.emit(row, names));
                            return; // one header, however many files
                        } else {
                            pair(row, rightRows, out);
                        }
                    }
                });
        return (reducers == null ? joined : joined.reducers(reducers)).writing(lines());
    }

    private Job inMappers() {
        CacheFile<Map<Text, List<Text>>> table = CacheFile.ofLines(right, HashMap::new, (rows, line) -> {
            Row row = Row.parse(line, separator, rightColumn, header && rows.isEmpty());
            if (row != null) {
                rows.computeIfAbsent(row.key(), key -> new ArrayList<>(1)).add(row.others());
            }
        });
        return Job.reading(TextInput.of(left))
                .map(Codecs.TEXT, Codecs.TEXT, (offset, line, out) -> {
                    Row row = Row.parse(line, separator, leftColumn, header && offset == 0);
                    if (row == null) {
                        return;
                    }
                    List<Text> rightRows = out.cached(table).getOrDefault(row.key(), List.of());
                    if (header && offset == 0) {
                        rightRows.forEach(names -> out.emit(row.keyFirst(), names));
                    } else {
                        pair(row.keyFirst(), rightRows, out);
                    }
                })
                .writing(lines())
                .caching(table);
    }

    private static void pair(Text leftRow, List<Text> rightRows, Context<Text, Text> out) {
        out.counter(Count.LEFT_ROWS).increment();
        out.counter(Count.JOINED_ROWS).add(rightRows.size());
        rightRows.forEach(rightRow -> out.emit(leftRow, rightRow));
    }

    /** A right row brings its own separators. */
    private TextOutput lines() {
        return TextOutput.to(output).separator("");
    }
}
