package io.ringsort.bench.process;

import io.ringsort.bench.measure.Figure;
import io.ringsort.bench.measure.Figures;
import io.ringsort.bench.measure.Knobs;
import io.ringsort.bench.measure.PassedChecks;
import io.ringsort.bench.measure.SortingShot;
import io.ringsort.bench.measure.TimedProcess;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A tool does a task, as a process, from its start to its exit. */
@SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls the set-up
public class ProcessBench extends SortingShot {
    @Param("SORT")
    public Task task;

    @Param("RINGSORT")
    public Tool tool;

    @Param("1000")
    public int megabytes;

    /** The checkout whose {@code bin/ringsort} is measured. */
    @Param(".")
    public String home;

    /** Whether to sample the threads' times, which takes some of a core. */
    @Param("false")
    public boolean watched;

    private Path in;
    private Path work;

    @Setup
    public void generate() throws IOException {
        in = task.input().in(Path.of(scratch), megabytes, seed);
        OrderTasks.prepare(task, in);
        work = Files.createTempDirectory(Path.of(scratch), "process");
    }

    @Setup(Level.Iteration)
    public void clear() throws IOException {
        // A machine may have dropped the input from its cache while another side ran.
        Files.copy(in, OutputStream.nullOutputStream());
        FileUtil.fullyDeleteContents(work.toFile());
        Files.createDirectory(work.resolve("temp"));
    }

    @Benchmark
    public void process() throws IOException, InterruptedException {
        TimedProcess running = start(knobs(), false);
        if (watched) {
            Figures.put(Figure.BUSIEST_THREAD, ThreadTimes.busiestShare(running.process()));
        }
        running.finish();
    }

    /** @param advises whether Ringsort prints its statistics and advice */
    TimedProcess start(Knobs settings, boolean advises) throws IOException {
        CommandLines commands =
                new CommandLines(task, settings, advises, Path.of(home), in, out(), work.resolve("temp"));
        return TimedProcess.start(commands.of(tool), work);
    }

    @TearDown
    public void verify() throws IOException, InterruptedException {
        if (tool == Tool.COPY) {
            FileChecks.copy(in, out());
        } else if (tool != Tool.EMPTY_PROGRAM) {
            new PassedChecks(Path.of(scratch))
                    .require(List.of(task, in.getFileName(), FileChecks.digest(out())), () -> task.verify(in, out()));
        }
        FileUtil.fullyDelete(work.toFile());
    }

    private Path out() {
        return work.resolve("out");
    }
}
