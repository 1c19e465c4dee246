package io.ringsort.cli.files;

import io.ringsort.cli.exit.Signals;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.files.Destination;
import io.ringsort.table.internal.files.FilePaths;
import io.ringsort.table.internal.files.Input;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Finds the file that a name stands for, and refuses a name that means another file to the JVM than to the user. */
public final class FileNames {
    public static final String STANDARD = Input.STANDARD;

    private FileNames() {}

    /** Returns a file to read, or for {@code -} standard input, and refuses one that cannot be read. */
    public static Input input(String name) {
        if (name.equals(STANDARD)) {
            return Input.ofStream(name, pathOf(name), () -> {
                Descriptors.checkStandard(0);
                return new FileInputStream(FileDescriptor.in).getChannel();
            });
        }
        check("read", name);
        return Input.ofFile(name, Path.of(name));
    }

    public static Path pathOf(String inputName) {
        return Path.of(inputName.equals(STANDARD) ? "/dev/stdin" : inputName);
    }

    /** Refuses a name that cannot be written. */
    public static Destination destination(String name) {
        check("write", name);
        return Destination.ofFile(name, Path.of(name), Signals::deferDuring);
    }

    public static Destination standardOutput() {
        return Destination.ofStream("standard output", Path.of("/dev/stdout"), () -> {
            Descriptors.checkStandard(1);
            return new FileOutputStream(FileDescriptor.out).getChannel();
        });
    }

    /** Checks a name that other code will open, in order to {@code read} or {@code write} it. */
    public static void check(String action, String name) {
        try {
            checkResolved(name);
        } catch (IOException e) {
            throw new TableException("cannot " + action + " " + name, e);
        }
    }

    /** Checks a name that was found in a directory. */
    public static void checkListed(String name) {
        try {
            refuseUndecodable(Path.of(name));
            checkResolved(name);
        } catch (IOException e) {
            throw new TableException("cannot read " + name, e);
        }
    }

    private static void checkResolved(String name) throws IOException {
        Path path = Path.of(name);
        if (!path.isAbsolute()) {
            refuseUndecodable(Path.of(System.getProperty("user.dir"))); // by which the JVM finds a relative name
        }
        Path file = FilePaths.resolve(path);
        if (FilePaths.listsDescriptors(FilePaths.parent(file)) && !Descriptors.wasPassed(file)) {
            throw new NoSuchFileException(name);
        }
    }

    /** Looks for the entry that a part of {@code path} was decoded from, since the path itself has lost its bytes. */
    private static void refuseUndecodable(Path path) throws IOException {
        if (path.toString().indexOf(FilePaths.UNDECODABLE) < 0) {
            return;
        }
        refuseUndecodable(FilePaths.parent(path));
        String name = path.getFileName().toString();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(FilePaths.parent(path))) {
            for (Path entry : entries) {
                if (entry.getFileName().toString().equals(name) && !FilePaths.isDecodable(entry)) {
                    throw new IOException("the name of " + path + " is not valid " + FilePaths.encoding());
                }
            }
        }
    }
}
