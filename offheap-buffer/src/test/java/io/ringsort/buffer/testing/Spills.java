package io.ringsort.buffer.testing;

import static org.assertj.core.api.Assertions.fail;

import io.ringsort.buffer.SortSettings;
import java.util.function.ToLongFunction;

/** Reaches an exact number of spills without knowing what the ring charges for a record. */
public final class Spills {
    private Spills() {}

    /** Repeats {@code sort}, which checks its output and returns its spills, until it spills {@code wanted} times. */
    public static void exactly(int wanted, SortSettings settings, ToLongFunction<SortSettings> sort) {
        double tooLow = 0;
        double tooHigh = 1;
        double fraction = 0.5 / (wanted + 0.5);
        for (int attempt = 0; attempt < 40; attempt++) {
            long spills = sort.applyAsLong(settings.spillPercent(fraction));
            if (spills == wanted) {
                return;
            }
            if (spills > wanted) {
                tooLow = fraction;
            } else {
                tooHigh = fraction;
            }
            double estimate = fraction * (spills + 0.5) / (wanted + 0.5);
            fraction = estimate > tooLow && estimate < tooHigh ? estimate : (tooLow + tooHigh) / 2;
        }
        fail("no spillper gives %d spills with %s", wanted, settings);
    }
}
