package io.ringsort.bench.process;

import io.ringsort.bench.measure.Knobs;
import io.ringsort.bench.measure.SortingShot;
import io.ringsort.bench.measure.TimedProcess;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileUtil;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A benchmark in which a tool does a task, as a process. */
@SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls the set-up
public abstract class ProcessShot extends SortingShot {
    @Param("SORT")
    public Task task;

    @Param("RINGSORT")
    public Tool tool;

    @Param("1000")
    public int megabytes;

    /** The checkout whose {@code bin/ringsort} is measured. */
    @Param(".")
    public String home;

    private Path in;
    private Path work;

    @Setup
    public void generate() throws IOException {
        in = task.input().in(Path.of(scratch), megabytes, seed);
        OrderTasks.prepare(task, in);
        work = Files.createTempDirectory(Path.of(scratch), "process");
    }

    final void clear() throws IOException {
        // A machine may have dropped the input from its cache while another side ran.
        Files.copy(in, OutputStream.nullOutputStream());
        FileUtil.fullyDeleteContents(work.toFile());
        Files.createDirectory(work.resolve("temp"));
    }

    /** @param advises whether Ringsort prints its statistics and advice */
    final TimedProcess start(Knobs settings, boolean advises) throws IOException {
        CommandLines commands =
                new CommandLines(task, settings, advises, Path.of(home), in, out(), work.resolve("temp"));
        return TimedProcess.start(commands.of(tool), work);
    }

    @TearDown
    public void verify() throws IOException, InterruptedException {
        if (tool == Tool.COPY) {
            FileChecks.copy(in, out());
        } else if (tool != Tool.EMPTY_PROGRAM) {
            task.verify(in, out());
        }
        FileUtil.fullyDelete(work.toFile());
    }

    private Path out() {
        return work.resolve("out");
    }
}
