package io.ringsort.cli.jobs;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.files.FileNames;
import io.ringsort.cli.files.Listings;
import io.ringsort.cli.report.Monitor;
import io.ringsort.mapreduce.InputFormat;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Checks the files of a job before it starts, including those that a glob or a directory brings in. */
final class JobFiles {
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
            Listings.filesOf(format.splits(Listings.LOCAL)).forEach(this::checkInput);
        } catch (NoSuchFileException e) {
            FileNames.checkListed(e.getFile()); // a directory that is there, under a name that was misread
        } catch (IOException ignored) {
            // The job meets this again, and explains it.
        }
    }

    private void checkInput(String name) {
        FileNames.checkListed(name);
        monitor.spareInput(Path.of(name));
        if (isPipe(name)) {
            throw new CommandException("cannot read " + name
                    + ": a job divides its input, and so needs a regular file; save this one first");
        }
    }

    /** A device counts as one. */
    private static boolean isPipe(String name) {
        Path file = Path.of(name);
        return Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file);
    }
}
