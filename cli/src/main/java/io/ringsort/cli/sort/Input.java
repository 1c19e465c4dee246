package io.ringsort.cli.sort;

import io.ringsort.cli.CommandException;
import io.ringsort.cli.Signals;
import io.ringsort.cli.report.Progress;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/** A file to read, or standard input. */
record Input(String name, long size) {
    static final String STANDARD = "-";

    /** Refuses a file that cannot be read, without opening it: a FIFO would notice that. */
    static Input checked(String name) {
        if (name.equals(STANDARD)) {
            return new Input(name, Progress.UNKNOWN);
        }
        try {
            Path file = Path.of(name);
            file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (attributes.isDirectory()) {
                throw new IOException("Is a directory");
            }
            return new Input(name, attributes.isRegularFile() ? attributes.size() : Progress.UNKNOWN);
        } catch (IOException e) {
            throw new CommandException("cannot read " + name, e);
        }
    }

    static long totalSize(List<Input> inputs) {
        long total = 0;
        for (Input input : inputs) {
            if (input.size == Progress.UNKNOWN) {
                return Progress.UNKNOWN;
            }
            total += input.size;
        }
        return total;
    }

    boolean isStandard() {
        return name.equals(STANDARD);
    }

    FileChannel open() throws IOException {
        return isStandard()
                ? new FileInputStream(FileDescriptor.in).getChannel()
                : Signals.openInterruptibly(Path.of(name), StandardOpenOption.READ);
    }

    @Override
    public String toString() {
        return isStandard() ? "standard input" : name;
    }
}
