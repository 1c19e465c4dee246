package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.config.Property;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.ExitCode;
import io.ringsort.cli.files.FileNames;
import io.ringsort.cli.files.Listings;
import io.ringsort.cli.flags.Flag;
import io.ringsort.cli.flags.Flags;
import io.ringsort.cli.flags.Verb;
import io.ringsort.cli.report.Monitor;
import io.ringsort.table.Aggregate;
import io.ringsort.table.JoinKind;
import io.ringsort.table.internal.files.Destination;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.layout.TableFormat.Syntax;
import io.ringsort.table.internal.plan.Operation;
import io.ringsort.table.internal.plan.TablePlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Does what the flags of {@code group}, {@code join} and {@code diff} ask for. */
public final class TableCommand {
    /** The sign between two sides' values. One that starts a date's pattern is not. */
    private static final String BETWEEN_SIDES = "(?<!:date)=";

    private final Verb verb;
    private final Flags flags;
    private final Monitor monitor;

    public TableCommand(Verb verb, Flags flags, Monitor monitor) {
        this.verb = verb;
        this.flags = flags;
        this.monitor = monitor;
    }

    /** Returns the exit code. */
    public int run() throws IOException {
        List<List<Input>> tables = new ArrayList<>();
        for (String name : inputNames()) {
            tables.add(Listings.inputs(name, monitor::spareInput));
        }
        if (verb == Verb.GROUP) {
            group(tables.stream().flatMap(List::stream).toList());
        } else if (verb == Verb.JOIN) {
            join(tables.get(0), tables.get(1));
        } else if (side(tables.get(0), true).diff(side(tables.get(1), false)).writeTo(output()) > 0) {
            return ExitCode.CHECK_FAILED;
        }
        return ExitCode.OK;
    }

    private List<String> inputNames() {
        List<String> files = flags.files();
        if (verb == Verb.GROUP) {
            return files.isEmpty() ? List.of(FileNames.STANDARD) : files;
        }
        if (files.size() < 2 || files.size() > (verb == Verb.JOIN ? 3 : 2)) {
            throw verb.misuse(verb + " takes two tables, not " + files);
        }
        if (files.get(0).equals(FileNames.STANDARD) && files.get(1).equals(FileNames.STANDARD)) {
            throw new CommandException("only one side can be standard input");
        }
        return files.subList(0, 2);
    }

    private List<Destination> output() {
        return List.of(OutputOptions.destination(flags, true, monitor));
    }

    private void group(List<Input> inputs) {
        List<Aggregate> figures = new ArrayList<>();
        for (Map.Entry<Flag, String> given : flags.given()) {
            switch (given.getKey()) {
                case COUNT -> figures.add(Aggregate.count());
                case SUM -> figures.add(Aggregate.sum(given.getValue()));
                case MEAN -> figures.add(Aggregate.mean(given.getValue()));
                case MIN -> figures.add(Aggregate.min(given.getValue()));
                case MAX -> figures.add(Aggregate.max(given.getValue()));
                case FIRST -> figures.add(Aggregate.first(given.getValue()));
                case LAST -> figures.add(Aggregate.last(given.getValue()));
                default -> {}
            }
        }
        new TableOptions(flags, value -> value)
                .describe(inputs, Syntax.CSV, monitor)
                .group(figures.toArray(Aggregate[]::new))
                .writeTo(output());
    }

    private TablePlan side(List<Input> inputs, boolean isLeft) {
        UnaryOperator<String> own = value -> {
            String[] sides = value.split(BETWEEN_SIDES, 2);
            return sides[isLeft ? 0 : sides.length - 1];
        };
        flags.refuseTogether(Flag.ON, Flag.LEFT_COLUMN, Flag.RIGHT_COLUMN);
        boolean byNumbers = verb == Verb.JOIN && !flags.has(Flag.ON) && !flags.has(Flag.JSON_LINES);
        TablePlan table = new TableOptions(flags, own)
                .describe(inputs, byNumbers && !flags.has(Flag.CSV) ? Syntax.FIELDS : Syntax.CSV, monitor);
        for (String key : flags.all(Flag.ON)) {
            table = table.by(own.apply(key));
        }
        return byNumbers
                ? table.by(Integer.toString(numberOf(isLeft ? Flag.LEFT_COLUMN : Flag.RIGHT_COLUMN, 1)))
                : table;
    }

    private int numberOf(Flag flag, int otherwise) {
        String given = flags.last(flag);
        return given == null
                ? otherwise
                : Integer.parseInt(Property.wholeNumber(1, PartFiles.MAX_PARTS).parse(flag.toString(), given));
    }

    private void join(List<Input> leftFiles, List<Input> rightFiles) {
        flags.refuseTogether(Flag.MAP_SIDE, Flag.REDUCERS);
        TablePlan right = side(rightFiles, false);
        String suffix = flags.only(Flag.SUFFIX);
        right = suffix == null ? right : right.suffix(suffix);
        Operation join = side(leftFiles, true).join(flags.has(Flag.MAP_SIDE) ? right.inMemory() : right, kind());
        String directory =
                flags.files().size() < 3 ? FileNames.STANDARD : flags.files().get(2);
        if (directory.equals(FileNames.STANDARD)) {
            if (numberOf(Flag.REDUCERS, 1) > 1) {
                throw new CommandException("--reducers makes part files, and so needs a directory for them");
            }
            join.writeTo(output());
        } else if (flags.has(Flag.OUTPUT) || flags.has(Flag.WRITE_AS)) {
            throw verb.misuse("-o and --write-as cannot go with a third argument, which names a directory to create");
        } else if (flags.has(Flag.MAP_SIDE)) {
            PartFiles.fill(directory, 'm', Math.max(1, leftFiles.size()), join);
        } else {
            PartFiles.fill(directory, 'r', numberOf(Flag.REDUCERS, PartFiles.defaultCount()), join);
        }
    }

    private JoinKind kind() {
        flags.refuseTogether(Flag.SEMI, Flag.ANTI, Flag.LEFT, Flag.FULL);
        flags.refuseTogether(Flag.ANTI, Flag.LEFT, Flag.FULL);
        if (flags.has(Flag.SEMI) || flags.has(Flag.ANTI)) {
            return flags.has(Flag.SEMI) ? JoinKind.SEMI : JoinKind.ANTI;
        }
        return flags.has(Flag.FULL) ? JoinKind.FULL : flags.has(Flag.LEFT) ? JoinKind.LEFT : JoinKind.INNER;
    }
}
