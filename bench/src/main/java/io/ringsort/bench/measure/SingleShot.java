package io.ringsort.bench.measure;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What every benchmark here has in common: an iteration is one whole piece of work, on seeded input. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public abstract class SingleShot {
    /** Where the result goes in the report: {@code table/row/side}. */
    @Param("")
    public String id = "";

    /** A directory that the trials of one group share, and that is deleted after them. */
    @Param("")
    public String scratch = "";

    @Param("1")
    public long seed;

    private Usage atStart = new Usage(0, 0, 0);

    /** JMH calls this after an iteration's set-up, and the next before its tear-down, so neither counts. */
    @Setup(Level.Invocation)
    public final void startUsage() throws IOException {
        atStart = Usage.ofThisProcess();
    }

    /** A benchmark that runs a {@link TimedProcess} keeps the figures of that. */
    @TearDown(Level.Invocation)
    public final void stopUsage() throws IOException {
        if (!Figures.has(Figure.USER_TIME)) {
            Usage.ofThisProcess().since(atStart).putFigures();
        }
    }
}
