package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.ExitCode;
import io.ringsort.cli.files.Destination;
import io.ringsort.cli.files.FileNames;
import io.ringsort.cli.files.Input;
import io.ringsort.cli.report.Monitor;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "sort",
        description = "Sort lines, with the flags and the output of LC_ALL=C sort.",
        customSynopsis = "ringsort sort [OPTION]... [FILE]...",
        preprocessor = GnuArguments.class,
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  ringsort sort -o sorted.txt big.txt",
            "  ringsort sort -t, -k3,3nr -k1,1 sales.csv",
            "  zcat log.gz | ringsort sort -u -S 2G --stats > distinct.txt"
        })
public final class SortCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec command;

    @Parameters(paramLabel = "FILE", description = "A file to read. With none, or -, read standard input.")
    List<String> files = new ArrayList<>();

    @Option(
            names = "--files0-from",
            paramLabel = "LIST",
            description = "Read the files that LIST names, each ended by NUL.")
    @Nullable
    String fileList;

    @Mixin
    OrderOptions order = new OrderOptions();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to FILE, whole or not at all. It may be an input.")
    List<String> outputs = new ArrayList<>();

    @Option(
            names = {"-m", "--merge"},
            description = "Merge files that are sorted already.")
    boolean merge;

    @Option(
            names = {"-c", "--check"},
            description = "Only check the order: exit with 1 and name the first line that breaks it.")
    boolean check;

    @Option(names = "-C", description = "As -c, but print nothing.")
    boolean checkQuietly;

    @Mixin
    ResourceOptions resources = new ResourceOptions();

    @Override
    public Integer call() {
        Monitor monitor = Monitor.of(command);
        if (fileList != null) {
            monitor.spareInput(Input.pathOf(fileList));
            files = listedFiles(fileList);
        }
        List<String> names = files.isEmpty() ? List.of(Input.STANDARD) : files;
        for (String name : names) {
            monitor.spareInput(Input.pathOf(name)); // first, because any other failure is reported
        }
        refuseContradictions();
        Destination destination =
                outputs.isEmpty() ? Destination.standardOutput() : Destination.checked(outputs.get(0));
        monitor.spareOutput(destination);
        Settings settings = resources.resolve();
        LineSort sort = new LineSort(order, settings, monitor);
        List<Input> inputs = new ArrayList<>();
        for (String name : names) {
            inputs.add(Input.checked(name));
        }
        if (check || checkQuietly) {
            Optional<String> disorder = sort.check(inputs.get(0));
            if (check && disorder.isPresent()) {
                command.commandLine().getErr().println("ringsort: " + disorder.get());
            }
            return disorder.isPresent() ? ExitCode.CHECK_FAILED : ExitCode.OK;
        }
        // Sorting is stable, so it gives what a merge would, and it reads everything before it writes.
        if (merge && inputs.stream().noneMatch(destination::streamsInto)) {
            sort.merge(inputs, destination);
        } else {
            sort.sort(inputs, destination);
        }
        return ExitCode.OK;
    }

    private List<String> listedFiles(String list) {
        if (!files.isEmpty()) {
            throw new CommandException("--files0-from cannot be combined with other files, such as " + files.get(0));
        }
        List<String> names = new ArrayList<>();
        try (InputLines lines = new InputLines(Input.checked(list), (byte) 0, bytes -> {})) {
            while (lines.next()) {
                String name = decodeName(lines, list + ":" + (names.size() + 1));
                if (name.isEmpty() || name.equals(Input.STANDARD)) {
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
            return Charset.forName(FileNames.encoding())
                    .newDecoder()
                    .decode(ByteBuffer.wrap(lines.array(), lines.start(), lines.end() - lines.start()))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new CommandException(
                    place + ": the name is not valid " + FileNames.encoding() + ", so Java cannot use it");
        }
    }

    private void refuseContradictions() {
        if (Set.copyOf(outputs).size() > 1) {
            throw new CommandException("-o is given different files: " + outputs);
        }
        if (check && checkQuietly) {
            throw new CommandException("-c and -C cannot be combined");
        }
        if ((check || checkQuietly) && (files.size() > 1 || !outputs.isEmpty())) {
            throw new CommandException((check ? "-c" : "-C") + " takes one file, and no -o");
        }
    }
}
