package io.ringsort.bench.stage;

import io.ringsort.bench.data.Records;
import io.ringsort.bench.data.Workload;
import io.ringsort.bench.measure.Figure;
import io.ringsort.bench.measure.Figures;
import io.ringsort.bench.measure.SortingShot;
import io.ringsort.buffer.SortStatistics;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One stage of the engine. The stages before it are an iteration's set-up. */
@SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls the set-up
public class StageBench extends SortingShot {
    @Param("SORT")
    public Stage stage;

    @Param("TERA")
    public Workload workload;

    @Param("BUILT_IN")
    public Order order;

    @Param("1000000")
    public int records;

    @Param("16")
    public int partitions;

    /** How many runs a merge has. */
    @Param("1")
    public int runs;

    private Records input;
    private Pipeline pipeline;

    @Setup
    public void generate() {
        input = workload.generate(records, partitions, seed);
        pipeline = newPipeline();
    }

    @Setup(Level.Iteration)
    public void leadUp() {
        pipeline.close();
        pipeline = newPipeline();
        stage.leadUpTo(pipeline);
    }

    @Benchmark
    public void stage() {
        stage.run(pipeline);
    }

    @TearDown(Level.Iteration)
    public void putFigures() {
        SortStatistics statistics = pipeline.statistics();
        if (statistics.spills() > (stage == Stage.MERGE || stage == Stage.SORT_AND_SPILL ? runs : 0)) {
            throw new IllegalStateException("sortmb=" + sortmb + " does not hold the input, so stages overlap");
        }
        if (stage == Stage.SORT_AND_SPILL) {
            Figures.put(Figure.SPILL_TIME, (double) statistics.spillTime().toNanos() / 1e6);
        }
        if (statistics.spills() > 0) {
            Figures.put(Figure.ON_DISK, (double) statistics.spilledBytes() / 1e6);
        }
    }

    @TearDown
    public void verify() {
        pipeline.verify();
        pipeline.close();
    }

    private Pipeline newPipeline() {
        return new Pipeline(input, runs, order.of(workload.key()), knobs().sortSettings(Path.of(scratch)));
    }
}
