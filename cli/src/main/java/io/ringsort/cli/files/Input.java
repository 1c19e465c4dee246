package io.ringsort.cli.files;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.Signals;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.OptionalLong;

/** A file to read, or standard input. Only a regular file has a size. */
public record Input(String name, OptionalLong size) {
    public static final String STANDARD = "-";

    /** Refuses a file that cannot be read, without opening it: a FIFO would notice that. */
    public static Input checked(String name) {
        if (name.equals(STANDARD)) {
            return new Input(name, OptionalLong.empty());
        }
        try {
            Path file = FileNames.resolve(name);
            file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (attributes.isDirectory()) {
                throw new IOException("Is a directory");
            }
            return new Input(
                    name, attributes.isRegularFile() ? OptionalLong.of(attributes.size()) : OptionalLong.empty());
        } catch (IOException e) {
            throw new CommandException("cannot read " + name, e);
        }
    }

    public boolean isStandard() {
        return name.equals(STANDARD);
    }

    public static Path pathOf(String name) {
        return Path.of(name.equals(STANDARD) ? "/dev/stdin" : name);
    }

    public FileChannel open() throws IOException {
        if (isStandard()) {
            Descriptors.checkStandard(0);
            return new FileInputStream(FileDescriptor.in).getChannel();
        }
        return Signals.openInterruptibly(Path.of(name), StandardOpenOption.READ);
    }

    @Override
    public String toString() {
        return isStandard() ? "standard input" : name;
    }
}
