package io.ringsort.cli;

import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.LocalRunner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that runs MapReduce jobs. */
public abstract class JobCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    protected JobCommand() {}

    /** Runs a job on this machine, and waits for it. */
    protected final JobResult run(Job job) {
        return LocalRunner.run(job);
    }

    /** Prints a line of the command's result to standard output. */
    protected final void print(String line) {
        spec.commandLine().getOut().println(line);
    }

    /** Prints a line to standard error. */
    protected final void warn(String line) {
        spec.commandLine().getErr().println("ringsort: " + line);
    }
}
