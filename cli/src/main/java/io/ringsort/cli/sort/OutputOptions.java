package io.ringsort.cli.sort;

import io.ringsort.cli.compression.Format;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.files.FileNames;
import io.ringsort.cli.flags.Flag;
import io.ringsort.cli.flags.Flags;
import io.ringsort.cli.report.Monitor;
import io.ringsort.table.internal.files.Destination;
import java.util.List;

/** The flags that say where a result goes. */
final class OutputOptions {
    private OutputOptions() {}

    /** @param isTable whether a file is compressed as its name says. GNU sort does not look at the name, so plain lines are not */
    static Destination destination(Flags flags, boolean isTable, Monitor monitor) {
        String file = flags.only(Flag.OUTPUT);
        Destination destination = file == null ? FileNames.standardOutput() : FileNames.destination(file);
        monitor.spareOutput(destination);
        String name = flags.only(Flag.WRITE_AS);
        Format format = name != null ? Format.named(name) : isTable && file != null ? Format.ofFileName(file) : null;
        if (name != null && format == null) {
            throw new CommandException("--write-as takes one of " + List.of(Format.values()) + ", not '" + name + "'");
        }
        return format == null ? destination : destination.compressed(format.compression());
    }
}
