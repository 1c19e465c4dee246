package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.combine.FirstValueFold;
import io.ringsort.buffer.internal.config.Settings;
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
import io.ringsort.table.internal.sort.Content;
import io.ringsort.table.internal.sort.LineSort;
import io.ringsort.table.internal.sort.Reading;
import io.ringsort.table.internal.sort.Selection;
import java.io.PrintWriter;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Does what the flags of {@code sort} ask for. */
public final class SortCommand {
    private final Flags flags;
    private final Monitor monitor;
    private final PrintWriter err;

    public SortCommand(Flags flags, Monitor monitor, PrintWriter err) {
        this.flags = flags;
        this.monitor = monitor;
        this.err = err;
    }

    /** Returns the exit code. */
    public int run() {
        List<String> names = inputNames();
        for (String name : names) {
            monitor.spareInput(FileNames.pathOf(name)); // first, because any other failure is reported
        }
        String output = flags.only(Flag.OUTPUT);
        boolean checks = flags.has(Flag.CHECK) || flags.has(Flag.CHECK_QUIETLY);
        if (checks) {
            refuseWhatNoCheckTakes(names);
        }
        Destination destination = output == null ? FileNames.standardOutput() : FileNames.destination(output);
        monitor.spareOutput(destination);
        boolean table = flags.has(Flag.CSV) || flags.has(Flag.JSON_LINES);
        destination = compressedAsAsked(destination, table ? output : null);
        Settings settings = ResourceOptions.resolve(flags);
        Reading reading = new Reading(
                names.stream().map(FileNames::input).toList(),
                table || flags.has(Flag.DECOMPRESS) ? Decompression.on() : Decompression.off(this::warnIfCompressed));
        Content content = table ? TableOptions.content(flags, reading) : lines(reading);
        LineSort sort = new LineSort(content, selection(content), reading, settings, monitor);
        if (checks) {
            Optional<String> disorder = sort.check(flags.has(Flag.UNIQUE));
            if (flags.has(Flag.CHECK)) {
                disorder.ifPresent(this::tell);
            }
            return disorder.isPresent() ? ExitCode.CHECK_FAILED : ExitCode.OK;
        }
        // Sorting is stable, so it gives what a merge would, and it reads everything before it writes.
        if (flags.has(Flag.MERGE) && reading.inputs().stream().noneMatch(destination::streamsInto)) {
            sort.merge(destination);
        } else {
            sort.sort(destination);
        }
        return ExitCode.OK;
    }

    private Selection selection(Content content) {
        flags.refuseTogether(Flag.COUNT, Flag.UNIQUE);
        String limit = flags.last(Flag.LIMIT);
        return new Selection(
                flags.has(Flag.UNIQUE) ? FirstValueFold::new : content.folds(),
                limit == null ? Engine.NO_LIMIT : parseLimit(limit));
    }

    private static long parseLimit(String text) {
        if (!text.matches("\\d+")) {
            throw new CommandException("--limit takes a whole number from 0, not '" + text + "'");
        }
        return new BigInteger(text).min(BigInteger.valueOf(Engine.NO_LIMIT)).longValue();
    }

    private void warnIfCompressed(Input input, byte[] start) {
        Format format = Format.recognize(start);
        if (format != null) {
            tell(input + " seems to be in " + format + ", and its bytes are taken as they are; see --decompress");
        }
    }

    private void tell(String line) {
        err.println("ringsort: " + line);
    }

    private Content lines(Reading reading) {
        for (Flag flag : TableOptions.FLAGS) {
            if (flags.has(flag)) {
                throw new CommandException(flag + " is for tables, and needs --csv or --jsonl");
            }
        }
        OrderOptions order = new OrderOptions(flags);
        return new Lines(order.lineOrder(), order.terminator(), flags.has(Flag.HEADER), reading);
    }

    /** @param tableFile is compressed as its name says. GNU sort does not look at the name, so plain lines have none */
    private Destination compressedAsAsked(Destination destination, @Nullable String tableFile) {
        String name = flags.only(Flag.WRITE_AS);
        if (name == null) {
            Format named = tableFile == null ? null : Format.ofFileName(tableFile);
            return named == null ? destination : destination.compressed(named.compression());
        }
        Format format = Format.named(name);
        if (format == null) {
            throw new CommandException("--write-as takes one of " + List.of(Format.values()) + ", not '" + name + "'");
        }
        return destination.compressed(format.compression());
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
