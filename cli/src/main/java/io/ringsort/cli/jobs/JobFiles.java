package io.ringsort.cli.jobs;

import io.ringsort.cli.files.FileNames;
import io.ringsort.cli.report.Monitor;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.InputFormat;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** Checks the files of a job before it starts, including those that a glob or a directory brings in. */
final class JobFiles implements JobContext {
    private final Monitor monitor;

    JobFiles(Monitor monitor) {
        this.monitor = monitor;
    }

    void check(JobPlan plan) {
        FileNames.check("write", plan.output().directory());
        plan.cacheFiles().forEach(file -> checkInput(file.path()));
        for (JobPlan.Input input : plan.inputs()) {
            // The splits of a user's own format need not be files, and listing them twice may have effects.
            if (input.format().getClass().getPackageName().startsWith(InputFormat.class.getPackageName())) {
                checkSplits(input.format());
            }
        }
    }

    private void checkSplits(InputFormat<?, ?> format) {
        try {
            format.splits(this).stream()
                    .flatMap(split -> split.ranges().stream())
                    .map(Split.Range::file)
                    .distinct()
                    .forEach(this::checkInput);
        } catch (NoSuchFileException e) {
            FileNames.checkListed(e.getFile()); // a directory that is there, under a name that was misread
        } catch (IOException ignored) {
            // The job meets this again, and explains it.
        }
    }

    private void checkInput(String name) {
        FileNames.checkListed(name);
        monitor.spareInput(Path.of(name));
    }

    @Override
    public FileStore files() {
        return FileStore.local();
    }

    @Override
    public Optional<String> property(String name) {
        return Optional.ofNullable(System.getProperty(name));
    }
}
