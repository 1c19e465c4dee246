package io.ringsort.bench.suite;

import io.ringsort.bench.measure.SingleShot;
import io.ringsort.bench.process.ProcessBench;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One side's run of one benchmark, in a new JVM for each round.
 *
 * @param benchmark a class with one benchmark method
 * @param params values for its fields, by name
 * @param iterations over all rounds
 * @param build null for the working tree
 */
public record Trial(
        TrialId id,
        Class<? extends SingleShot> benchmark,
        Map<String, String> params,
        int warmups,
        int iterations,
        Jvm jvm,
        @Nullable Build build) {
    /** Where a trial is forked. */
    record Jvm(Path home, List<String> flags) {}

    static Trial of(Table table, String row, String side, Class<? extends SingleShot> benchmark) {
        return new Trial(
                new TrialId(table, row, side),
                benchmark,
                Map.of(),
                0,
                1,
                new Jvm(Path.of(System.getProperty("java.home")), List.of()),
                null);
    }

    public static String labelOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Trial with(String param, Object value) {
        return with(Map.of(param, value.toString()));
    }

    Trial with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(params);
        all.putAll(more);
        return new Trial(id, benchmark, Map.copyOf(all), warmups, iterations, jvm, build);
    }

    Trial on(Path jdk, String... flags) {
        return new Trial(id, benchmark, params, warmups, iterations, new Jvm(jdk, List.of(flags)), build);
    }

    /** Returns the same work for another commit's code. */
    public Trial against(Build other) {
        return new Trial(id.at(other), benchmark, params, warmups, iterations, jvm, other);
    }

    /** Returns what one of the rounds runs. Only the first warms up a whole process, which leaves nothing warm but files. */
    public Trial inRound(int round, int rounds) {
        boolean warm = round > 0 && benchmark == ProcessBench.class;
        return repeated(warm ? 0 : warmups, (iterations + rounds - 1) / rounds);
    }

    public Trial repeated(int newWarmups, int newIterations) {
        return new Trial(id, benchmark, params, newWarmups, newIterations, jvm, build);
    }
}
