package io.ringsort.cli.jobs;

import io.ringsort.buffer.internal.config.Property;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that most jobs end with: {@code [--reducers N] IN... OUT}. */
final class JobArguments {
    @Option(names = "--reducers", paramLabel = "N", description = "The number of reducers, and of part files.")
    private @Nullable Integer reducers;

    @Option(names = "--recursive", description = "Also read the directories inside a directory.")
    private boolean recursive;

    @Parameters(
            arity = "1..*", // with 2, picocli reports a missing OUT or an unknown flag by its own indexes
            paramLabel = "IN... OUT",
            hideParamSyntax = true,
            description = "Files, directories or globs to read, then a directory to create.")
    private List<String> paths = List.of();

    InputFiles input() {
        InputFiles files = InputFiles.of(paths.subList(0, outputIndex()));
        return recursive ? files.recursive() : files;
    }

    /** Returns the number of reducers that the flag or else Hadoop's property asks for, which may be 0. */
    int reducerCount() {
        if (reducers != null) {
            return reducers;
        }
        Property.Given given = Property.wholeNumber(
                        0, Integer.MAX_VALUE, "mapreduce.job.reduces", "mapred.reduce.tasks")
                .find(System::getProperty);
        return given == null ? 1 : Integer.parseInt(given.text());
    }

    String output() {
        return paths.get(outputIndex());
    }

    private int outputIndex() {
        if (paths.size() < 2) {
            throw new CommandException(
                    "a job needs an input and then a directory to create, but only '" + paths.get(0) + "' was given");
        }
        return paths.size() - 1;
    }

    /** Returns {@code stage} with the number of reducers that was asked for, if one was. */
    <K, V> Job.Reduced<K, V> withReducers(Job.Reduced<K, V> stage) {
        return reducers == null ? stage : stage.reducers(reducers);
    }
}
