package io.ringsort.cli.files;

import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.Split;
import io.ringsort.table.internal.files.Input;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Lists the files that a name stands for, as a job on this machine does. */
public final class Listings {
    public static final JobContext LOCAL = new JobContext() {
        @Override
        public FileStore files() {
            return FileStore.local();
        }

        @Override
        public Optional<String> property(String name) {
            return Optional.ofNullable(System.getProperty(name));
        }
    };

    private Listings() {}

    /**
     * Returns a file, a pipe, standard input, or the files of a directory or a glob.
     *
     * @param check is shown each before it is looked at
     */
    public static List<Input> inputs(String name, Consumer<Path> check) throws IOException {
        boolean isOne = name.equals(FileNames.STANDARD)
                || (Files.exists(Path.of(name))
                        ? !Files.isDirectory(Path.of(name))
                        : !name.matches("(?s).*[*?\\[{].*"));
        List<String> names;
        try {
            names = isOne ? List.of(name) : filesOf(InputFiles.of(name).whole().splits(LOCAL));
        } catch (NoSuchFileException e) {
            FileNames.checkListed(e.getFile());
            throw e;
        }
        for (String each : names) {
            FileNames.checkListed(each);
            check.accept(FileNames.pathOf(each));
        }
        return names.stream().map(FileNames::input).toList();
    }

    public static List<String> filesOf(List<Split> splits) {
        return splits.stream()
                .flatMap(split -> split.ranges().stream())
                .map(Split.Range::file)
                .distinct()
                .toList();
    }
}
