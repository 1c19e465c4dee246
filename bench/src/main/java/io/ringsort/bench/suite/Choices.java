package io.ringsort.bench.suite;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user chose for a run.
 *
 * @param scale the size of every input, and of the memory that a table gives it, as a share of the standard size
 * @param settings values for the fields of {@link io.ringsort.bench.measure.SortingShot}, which win over a table's own
 * @param newJdk a JDK 23 or later, without which the trials that need one are left out
 */
public record Choices(
        double scale,
        long seed,
        Map<String, String> settings,
        @Nullable Path newJdk) {
    /** The published comparisons give every side two threads, whatever the machine has. */
    private static final int THREADS = 2;

    int scaled(int standard) {
        return Math.toIntExact(Math.max(1, Math.round(standard * scale)));
    }

    /** Returns the settings of a table whose own are these. */
    Map<String, String> settings(int sortMb, int sortFactor) {
        Map<String, String> all = new HashMap<>();
        all.put("seed", Long.toString(seed));
        all.put("sortmb", Integer.toString(scaled(sortMb)));
        all.put("spillper", "0.8");
        all.put("factor", Integer.toString(sortFactor));
        all.put("threads", Integer.toString(THREADS));
        all.putAll(settings);
        return all;
    }
}
