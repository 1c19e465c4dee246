package io.ringsort.bench.process;

import io.ringsort.bench.measure.Figure;
import io.ringsort.bench.measure.Figures;
import io.ringsort.bench.measure.TimedProcess;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A process from its start to its exit. */
@SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls the set-up
public class ProcessBench extends ProcessShot {
    /** Whether to sample the threads' times, which takes some of a core. */
    @Param("false")
    public boolean watched;

    @Setup(Level.Iteration)
    public void prepare() throws IOException {
        clear();
    }

    @Benchmark
    public void process() throws IOException, InterruptedException {
        TimedProcess running = start(knobs(), false);
        if (watched) {
            Figures.put(Figure.BUSIEST_THREAD, ThreadTimes.busiestShare(running.process()));
        }
        running.finish();
    }
}
