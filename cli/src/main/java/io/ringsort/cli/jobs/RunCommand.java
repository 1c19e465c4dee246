package io.ringsort.cli.jobs;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.ExitCode;
import io.ringsort.cli.files.FileNames;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.submit.Chain;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Loads a user's {@link JobDefinition}, and runs its jobs. */
@Command(
        name = "run",
        description =
                "Run the jobs of a JobDefinition of your own. All that follows CLASSPATH goes to it, so put options first.",
        footer = {"%nExample:", "  ringsort run jobs.jar com.example.TopWords books top"})
public final class RunCommand extends JobCommand {
    @Parameters(
            index = "0",
            paramLabel = "CLASSPATH",
            description = "Jars and directories of classes, with : between them. DIR/* is all jars in DIR.")
    private String classPath = "";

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
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(entries(), Job.class.getClassLoader())) {
            thread.setContextClassLoader(loader); // the job's threads inherit it
            List<Job> chain = JobPlan.chain(className, loader, arguments);
            Chain.run(chain, FileStore.local(), index -> run(chain.get(index)));
            return ExitCode.OK;
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    /** A name that exists as it is written is not divided. */
    private URL[] entries() throws IOException {
        FileNames.check("read", classPath);
        List<URL> urls = new ArrayList<>();
        for (String entry :
                Files.exists(Path.of(classPath)) ? new String[] {classPath} : classPath.split(File.pathSeparator, -1)) {
            boolean wildcard = entry.equals("*") || entry.endsWith("/*");
            Path path = Path.of(wildcard ? entry.substring(0, entry.length() - 1) : entry);
            FileNames.check("read", path.toString());
            if (!Files.exists(path)) {
                throw new CommandException("cannot read " + entry + ": No such file or directory");
            }
            for (Path each : wildcard ? jarsIn(path) : List.of(path)) {
                urls.add(each.toUri().toURL());
            }
        }
        return urls.toArray(URL[]::new);
    }

    private static List<Path> jarsIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                    .sorted()
                    .toList();
        }
    }
}
