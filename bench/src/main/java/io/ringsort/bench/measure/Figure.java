package io.ringsort.bench.measure;

import java.util.Locale;
import org.openjdk.jmh.results.AggregationPolicy;

/** Something measured beside an iteration's time. */
public enum Figure {
    SPILLS("Spills", "files", "%,.0f", AggregationPolicy.AVG),
    ALLOCATION("Allocated", "B/record", "%,.2f", AggregationPolicy.AVG),
    GC_TIME("GC time", "ms", "%,.0f", AggregationPolicy.AVG),
    LONGEST_PAUSE("Longest pause", "ms", "%,.0f", AggregationPolicy.MAX),
    USER_TIME("User", "s", "%.2f", AggregationPolicy.AVG),
    SYSTEM_TIME("System", "s", "%.2f", AggregationPolicy.AVG),
    PEAK_RESIDENT("Peak resident", "MB", "%,.0f", AggregationPolicy.MAX),

    BUSIEST_THREAD("Busiest thread", "%", "%.1f", AggregationPolicy.AVG);

    private final String title;
    private final String unit;
    private final String format;
    private final AggregationPolicy overIterations;

    Figure(String title, String unit, String format, AggregationPolicy overIterations) {
        this.title = title;
        this.unit = unit;
        this.format = format;
        this.overIterations = overIterations;
    }

    /** Returns the figure's name among JMH's secondary results. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String heading() {
        return this == SPILLS ? title : title + ", " + unit;
    }

    public String format(double value) {
        return String.format(Locale.ROOT, format, value);
    }

    /** Returns, for example, {@code gc_time=12ms}. */
    public String describe(double value) {
        return key() + "=" + format(value) + (this == SPILLS ? "" : unit);
    }

    public String unit() {
        return unit;
    }

    /** Returns whether the greatest value of the iterations is reported, and not their median. */
    public boolean isPeak() {
        return overIterations == AggregationPolicy.MAX;
    }

    AggregationPolicy overIterations() {
        return overIterations;
    }
}
