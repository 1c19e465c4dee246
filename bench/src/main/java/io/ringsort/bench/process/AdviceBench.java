package io.ringsort.bench.process;

import io.ringsort.bench.measure.Figure;
import io.ringsort.bench.measure.Figures;
import io.ringsort.bench.measure.Knobs;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A process that follows the advice of one that ran just before it. The counts must be those that were predicted. */
@SuppressWarnings("NullAway.Init") // JMH calls the set-up
public class AdviceBench extends ProcessShot {
    private Advice advice;
    private Advice followed;

    @Setup(Level.Iteration)
    public void askForAdvice() throws IOException, InterruptedException {
        clear();
        long start = System.nanoTime();
        advice = run(knobs());
        double seconds = (double) (System.nanoTime() - start) / 1e9;

        Figures.put(Figure.BEFORE, seconds);
        Figures.put(Figure.PREDICTED, seconds - (advice.proposesSettings() ? advice.secondsSaved() : 0));
        clear();
    }

    @Benchmark
    public void follow() throws IOException, InterruptedException {
        followed = run(advice.followedFrom(knobs()));
    }

    Advice run(Knobs settings) throws IOException, InterruptedException {
        return new Advice(start(settings, true).finish());
    }

    @TearDown(Level.Iteration)
    public void checkCounts() {
        if (advice.proposesSettings()) {
            advice.requireCountsOf(followed, threads);
        }
    }
}
