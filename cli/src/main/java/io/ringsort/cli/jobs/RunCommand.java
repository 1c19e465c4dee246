package io.ringsort.cli.jobs;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.ExitCode;
import io.ringsort.cli.files.FileNames;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.task.Submission;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Loads a user's {@link JobDefinition}, and runs its jobs. */
@Command(
        name = "run",
        description =
                "Run the jobs of a JobDefinition of your own. All that follows JAR goes to it, so put options first.",
        footer = {"%nExample:", "  ringsort run jobs.jar com.example.TopWords books top"})
public final class RunCommand extends JobCommand {
    @Parameters(index = "0", paramLabel = "JAR", description = "A jar, or a directory of classes.")
    private String jar = "";

    @Parameters(
            index = "1",
            paramLabel = "CLASS",
            description = "The full name of a class that implements JobDefinition.")
    private String className = "";

    @Parameters(index = "2..*", paramLabel = "ARGS", description = "The arguments that it builds its jobs from.")
    private List<String> arguments = List.of();

    @Spec
    void leaveLaterOptionsAlone(CommandSpec command) {
        command.parser().stopAtPositional(true);
    }

    @Override
    public Integer call() throws IOException {
        FileNames.check("read", jar);
        if (!Files.exists(Path.of(jar))) {
            throw new CommandException("cannot read " + jar + ": No such file or directory");
        }
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {Path.of(jar).toUri().toURL()}, Job.class.getClassLoader())) {
            thread.setContextClassLoader(loader); // the job's threads inherit it
            List<Job> chain = JobPlan.chain(className, loader, arguments);
            Submission.checkOutputs(chain, FileStore.local());
            for (Job job : chain) {
                run(job);
            }
            return ExitCode.OK;
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
