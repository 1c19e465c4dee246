package io.ringsort.bench.suite;

import io.ringsort.bench.measure.SingleShot;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One side's run of one benchmark, in a JVM of its own.
 *
 * @param benchmark a class with one benchmark method
 * @param params values for its fields, by name
 */
public record Trial(
        TrialId id,
        Class<? extends SingleShot> benchmark,
        Map<String, String> params,
        int warmups,
        int iterations,
        Jvm jvm) {
    /** Where a trial is forked. */
    record Jvm(Path home, List<String> flags) {}

    static Trial of(Table table, String row, String side, Class<? extends SingleShot> benchmark) {
        return new Trial(
                new TrialId(table, row, side),
                benchmark,
                Map.of(),
                0,
                1,
                new Jvm(Path.of(System.getProperty("java.home")), List.of()));
    }

    static String labelOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Trial with(String param, Object value) {
        return with(Map.of(param, value.toString()));
    }

    Trial with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(params);
        all.putAll(more);
        return new Trial(id, benchmark, Map.copyOf(all), warmups, iterations, jvm);
    }

    Trial on(Path jdk, String... flags) {
        return new Trial(id, benchmark, params, warmups, iterations, new Jvm(jdk, List.of(flags)));
    }

    public Trial repeated(int newWarmups, int newIterations) {
        return new Trial(id, benchmark, params, newWarmups, newIterations, jvm);
    }
}
