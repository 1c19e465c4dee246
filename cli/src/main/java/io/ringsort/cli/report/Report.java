package io.ringsort.cli.report;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The history of one command, as its JSON spells it. Names here are promised: within a version, fields are only added.
 * Times are seconds from the start of their run.
 */
record Report(
        String format,
        int version,
        String ringsortVersion,
        List<String> arguments,
        String startedAt,
        int exitCode,
        @Nullable String failure,
        List<Run> runs) {
    static final String FORMAT = "ringsort-report";
    static final int VERSION = 1;

    /** A sort, or one job of a chain. */
    record Run(
            String name,
            double seconds,
            List<SettingValue> settings,
            Map<String, Long> statistics,
            Map<String, ? extends Map<String, Long>> counters,
            List<String> advice,
            List<Long> partitionBytes,
            List<ThreadHistory> threads) {}

    record SettingValue(String name, String value, String origin) {}

    record ThreadHistory(String name, List<Span> spans, List<Fill> ringFill) {}

    record Span(String phase, double start, double end) {}

    record Fill(double at, double fill) {}
}
