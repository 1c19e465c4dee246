package io.ringsort.bench.buffer;

import io.ringsort.bench.data.Records;
import io.ringsort.bench.data.Workload;
import io.ringsort.bench.measure.Figure;
import io.ringsort.bench.measure.Figures;
import io.ringsort.bench.measure.HeapMeter;
import io.ringsort.bench.measure.SortingShot;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileUtil;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/** One side takes a workload from memory to sorted partitions. */
@SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls the set-up
public class BufferBench extends SortingShot {
    /** The first warm-up is this much smaller, in input and in memory: all that a side needs if it takes many seconds. */
    private static final int FIRST_WARMUP_DIVISOR = 8;

    @Param("RAW")
    public Side side;

    @Param("TERA")
    public Workload workload;

    @Param("4000000")
    public int records;

    @Param("16")
    public int partitions;

    private Records input;
    private Path directory;
    private Contender contender;
    private HeapMeter heap;
    private int iterations;
    private int recordsSorted;

    @Setup
    public void generate() throws Exception {
        input = workload.generate(records, partitions, seed);
        directory = Files.createTempDirectory(Path.of(scratch), "buffer");
        contender = side.newContender(directory);
        heap = new HeapMeter();
    }

    @Setup(Level.Iteration)
    public void prepare(IterationParams iteration) throws Exception {
        boolean firstWarmup = iterations++ == 0 && iteration.getType() == IterationType.WARMUP;
        int divisor = firstWarmup ? FIRST_WARMUP_DIVISOR : 1;
        recordsSorted = Math.max(1, records / divisor);
        contender.prepare(input.head(recordsSorted), knobs().forSmallerInput(divisor));
        heap.start();
    }

    @Benchmark
    public void sort() throws Exception {
        contender.sort();
    }

    @TearDown(Level.Iteration)
    public void putFigures() throws Exception {
        heap.stop(recordsSorted);
        Figures.put(Figure.SPILLS, (double) contender.spills());
    }

    @TearDown
    public void verify() throws Exception {
        heap.close();
        contender.verify();
        FileUtil.fullyDelete(directory.toFile());
    }
}
