package io.ringsort.cli.jobs;

import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.spi.EngineStatistics;
import io.ringsort.cli.report.Monitor;
import io.ringsort.cli.report.Recording;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.internal.local.LocalJob;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.table.internal.sort.Stage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that runs MapReduce jobs. */
abstract class JobCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    /** Runs a job on this machine, and waits for it. */
    final JobResult run(Job job) {
        Monitor monitor = Monitor.of(spec);
        JobPlan plan = JobPlan.of(job);
        new JobFiles(monitor).check(plan);
        Recording recording = monitor.record(plan.name(), Settings.resolve(plan.settings(), System.getProperties()));
        LocalJob running = LocalJob.submit(job, FileStore.local(), recording.listener());
        recording.statisticsFrom(running::statistics);
        monitor.show(() -> stageOf(running));
        try {
            return running.await();
        } finally {
            monitor.hide();
            recording.counters(running.counters().asMap());
        }
    }

    /** Returns the properties that {@code -D} has set, before the command's name or after it. */
    final Map<String, String> givenProperties() {
        Map<String, String> given = new HashMap<>();
        for (CommandSpec level : List.of(spec.root(), spec)) {
            for (String assignment : level.findOption("-D").originalStringValues()) {
                String name = assignment.substring(0, assignment.indexOf('='));
                given.put(name, System.getProperty(name));
            }
        }
        return given;
    }

    private static Stage stageOf(LocalJob job) {
        EngineStatistics sort = job.statistics();
        if (sort == null || job.mapProgress() < 1) {
            return new Stage("map", Math.round(job.mapProgress() * (double) job.inputLength()), job.inputLength());
        }
        return new Stage("reduce", Math.round(job.reduceProgress() * (double) sort.bytes()), sort.bytes());
    }

    /** Prints a line of the command's result to standard output. */
    final void print(String line) {
        spec.commandLine().getOut().println(line);
    }

    /** Prints a line of another program's to standard error. */
    final void passOn(String line) {
        spec.commandLine().getErr().println(line);
    }

    /** Prints a line to standard error. */
    final void warn(String line) {
        spec.commandLine().getErr().println("ringsort: " + line);
    }
}
