package io.ringsort.bench.measure;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Carries a benchmark's own figures into JMH's secondary results. JMH makes the instances, hence the static map. */
public final class Figures implements InternalProfiler {
    private static final Map<Figure, Double> CURRENT = new ConcurrentHashMap<>();

    /** Records a figure of the iteration that is running. */
    public static void put(Figure figure, double value) {
        CURRENT.put(figure, value);
    }

    static boolean has(Figure figure) {
        return CURRENT.containsKey(figure);
    }

    @Override
    public String getDescription() {
        return "Figures that the benchmark measures itself";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        CURRENT.clear();
    }

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        return CURRENT.entrySet().stream()
                .map(entry -> {
                    Figure figure = entry.getKey();
                    return new ScalarResult(figure.key(), entry.getValue(), figure.unit(), figure.overIterations());
                })
                .toList();
    }
}
