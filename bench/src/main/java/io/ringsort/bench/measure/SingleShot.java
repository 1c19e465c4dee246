package io.ringsort.bench.measure;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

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
}
