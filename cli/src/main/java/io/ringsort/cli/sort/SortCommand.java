package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.spi.FirstValueFold;
import io.ringsort.cli.compression.Format;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.ExitCode;
import io.ringsort.cli.files.FileNames;
import io.ringsort.cli.flags.Flag;
import io.ringsort.cli.flags.Flags;
import io.ringsort.cli.report.Monitor;
import io.ringsort.table.internal.files.Destination;
import io.ringsort.table.internal.files.FilePaths;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.input.Decompression;
import io.ringsort.table.internal.input.InputLines;
import io.ringsort.table.internal.input.OpenInput;
import io.ringsort.table.internal.layout.TableFormat.Syntax;
import io.ringsort.table.internal.plan.TablePlan;
import io.ringsort.table.internal.sort.Content;
import io.ringsort.table.internal.sort.LineSort;
import io.ringsort.table.internal.sort.Reading;
import io.ringsort.table.internal.sort.Selection;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Does what the flags of {@code sort} ask for. */
public final class SortCommand {
    private final Flags flags;
    private final Monitor monitor;

    public SortCommand(Flags flags, Monitor monitor) {
        this.flags = flags;
        this.monitor = monitor;
    }

    /** Returns the exit code. */
    public int run() {
        List<String> names = inputNames();
        for (String name : names) {
            monitor.spareInput(FileNames.pathOf(name)); // first, because any other failure is reported
        }
        if (checks()) {
            refuseWhatNoCheckTakes(names);
        }
        boolean isTable = flags.has(Flag.CSV) || flags.has(Flag.JSON_LINES);
        Destination destination = OutputOptions.destination(flags, isTable, monitor);
        List<Input> inputs = names.stream().map(FileNames::input).toList();
        return isTable ? sortTable(inputs, destination) : sortLines(inputs, destination);
    }

    private boolean checks() {
        return flags.has(Flag.CHECK) || flags.has(Flag.CHECK_QUIETLY);
    }

    private int sortTable(List<Input> inputs, Destination destination) {
        flags.refuseTogether(TableOptions.kind(flags), Flag.KEY, Flag.ZERO_TERMINATED, Flag.COUNT);
        TablePlan table = new TableOptions(flags, value -> value)
                .describe(inputs, Syntax.CSV, monitor)
                .limit(limit());
        table = flags.has(Flag.UNIQUE) ? table.unique() : table;
        for (String column : flags.all(Flag.UNIQUE_BY)) {
            table = table.uniqueBy(column);
        }
        if (checks()) {
            return judge(table.firstDisorder());
        }
        (flags.has(Flag.MERGE) ? table.merged() : table.sorted()).writeTo(List.of(destination));
        return ExitCode.OK;
    }

    private int sortLines(List<Input> inputs, Destination destination) {
        for (Flag flag : TableOptions.FLAGS) {
            if (flags.has(flag)) {
                throw new CommandException(flag + " is for tables, and needs --csv or --jsonl");
            }
        }
        flags.refuseTogether(Flag.COUNT, Flag.UNIQUE);
        Settings settings = Settings.resolve(ResourceOptions.of(flags), System.getProperties());
        Reading reading = new Reading(
                inputs, flags.has(Flag.DECOMPRESS) ? Decompression.on() : Decompression.off(this::warnIfCompressed));
        OrderOptions order = new OrderOptions(flags);
        Content lines = new Lines(order.lineOrder(), order.terminator(), flags.has(Flag.HEADER), reading);
        Selection selection = new Selection(flags.has(Flag.UNIQUE) ? FirstValueFold::new : lines.folds(), limit());
        LineSort sort = new LineSort(lines, selection, reading, settings, monitor);
        if (checks()) {
            return judge(sort.check(flags.has(Flag.UNIQUE)));
        }
        if (flags.has(Flag.MERGE)) {
            sort.merge(destination);
        } else {
            sort.sort(destination);
        }
        return ExitCode.OK;
    }

    private int judge(Optional<String> disorder) {
        if (flags.has(Flag.CHECK)) {
            disorder.ifPresent(monitor::warn);
        }
        return disorder.isPresent() ? ExitCode.CHECK_FAILED : ExitCode.OK;
    }

    private long limit() {
        String text = flags.last(Flag.LIMIT);
        if (text == null) {
            return Engine.NO_LIMIT;
        }
        if (!text.matches("\\d+")) {
            throw new CommandException("--limit takes a whole number from 0, not '" + text + "'");
        }
        return new BigInteger(text).min(BigInteger.valueOf(Engine.NO_LIMIT)).longValue();
    }

    private void warnIfCompressed(Input input, byte[] start) {
        Format format = Format.recognize(start);
        if (format != null) {
            monitor.warn(
                    input + " seems to be in " + format + ", and its bytes are taken as they are; see --decompress");
        }
    }

    private List<String> inputNames() {
        String list = flags.last(Flag.FILE_LIST);
        if (list == null) {
            return flags.files().isEmpty() ? List.of(FileNames.STANDARD) : flags.files();
        }
        monitor.spareInput(FileNames.pathOf(list));
        if (!flags.files().isEmpty()) {
            throw new CommandException("--files0-from cannot be combined with other files, such as "
                    + flags.files().get(0));
        }
        return listedFiles(list);
    }

    private static List<String> listedFiles(String list) {
        List<String> names = new ArrayList<>();
        try (InputLines lines = new InputLines(new OpenInput(FileNames.input(list)), (byte) 0, bytes -> {})) {
            while (lines.next()) {
                String name = decodeName(lines, list + ":" + (names.size() + 1));
                if (name.isEmpty() || name.equals(FileNames.STANDARD)) {
                    throw new CommandException(
                            list + ":" + (names.size() + 1) + ": '" + name + "' is not allowed as a name");
                }
                names.add(name);
            }
        }
        if (names.isEmpty()) {
            throw new CommandException(list + " names no file");
        }
        return names;
    }

    private static String decodeName(InputLines lines, String place) {
        try {
            return Charset.forName(FilePaths.encoding())
                    .newDecoder()
                    .decode(ByteBuffer.wrap(lines.array(), lines.start(), lines.end() - lines.start()))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new CommandException(
                    place + ": the name is not valid " + FilePaths.encoding() + ", so Java cannot use it");
        }
    }

    private void refuseWhatNoCheckTakes(List<String> names) {
        Flag check = flags.has(Flag.CHECK) ? Flag.CHECK : Flag.CHECK_QUIETLY;
        flags.refuseTogether(Flag.CHECK, Flag.CHECK_QUIETLY);
        flags.refuseTogether(check, Flag.OUTPUT, Flag.LIMIT, Flag.COUNT, Flag.WRITE_AS);
        if (names.size() > 1) {
            throw new CommandException(check + " takes one file");
        }
    }
}
