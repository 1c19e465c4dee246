package io.ringsort.mapreduce.internal.output;

import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.OutputFormat;
import java.util.Optional;

/**
 * The main output of a job or a named one, in one run. It is the context in which its format validates, commits and aborts.
 *
 * @param runner the context of the job, or the host of the task
 * @param files the store of the output, which need not be the runner's
 * @param name what the names of its files start with
 * @param place its directory as a path inside the job's, which is empty if they are the same
 * @param staged where its tasks' files are when the format commits
 * @param shared a directory that an external format may share between its tasks; the files in it after its commit become output
 * @param maps the number of map tasks, if they write the part files
 */
public record StagedOutput(
        OutputFormat<?, ?> format,
        JobContext runner,
        FileStore files,
        String name,
        String place,
        String staged,
        String shared,
        int maps,
        int reducers)
        implements JobContext {
    static final String MAIN = "part";

    public boolean isNamed() {
        return !name.equals(MAIN);
    }

    @Override
    public Optional<String> property(String property) {
        return runner.property(property);
    }
}
