package io.ringsort.cli.report;

import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.spi.EngineStatistics;
import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.cli.report.Report.SettingValue;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers what is known of one sort or job, from its start until the next one starts or the command ends. */
public final class Recording {
    private final long startNanos = System.nanoTime();
    private final String name;
    private final Settings settings;
    private final @Nullable Timeline timeline;

    private Supplier<@Nullable EngineStatistics> engine = () -> null;
    private final Map<String, Long> streamed = new LinkedHashMap<>();
    private Map<String, ? extends Map<String, Long>> counters = Map.of();

    Recording(String name, Settings settings, boolean withTimeline) {
        this.name = name;
        this.settings = settings;
        timeline = withTimeline ? new Timeline(startNanos) : null;
    }

    public Listener listener() {
        return timeline != null ? timeline : new Listener() {};
    }

    /** Asks {@code engine} at the end, so that a run that fails has figures too. */
    public void statisticsFrom(Supplier<@Nullable EngineStatistics> engine) {
        this.engine = engine;
    }

    /** Gives the figures of a run that needed no buffer. */
    public void streamed(long records, long bytes) {
        streamed.put("records", records);
        streamed.put("bytes", bytes);
        streamed.put("spills", 0L);
    }

    /** Gives a job's counts, by group and then by name. */
    public void counters(Map<String, ? extends Map<String, Long>> counters) {
        this.counters = counters;
    }

    Report.Run finish() {
        EngineStatistics snapshot = engine.get();
        return new Report.Run(
                name,
                TimeSlices.seconds(System.nanoTime() - startNanos),
                Arrays.stream(Setting.values()).map(this::describe).toList(),
                snapshot == null ? streamed : snapshot.asMap(),
                counters,
                snapshot == null ? List.of() : snapshot.advice(),
                snapshot == null
                        ? List.of()
                        : Arrays.stream(snapshot.partitionBytes()).boxed().toList(),
                timeline == null ? List.of() : timeline.threads());
    }

    private SettingValue describe(Setting setting) {
        Settings.Value value = settings.get(setting);
        String origin = switch (value.origin()) {
            case DEFAULT -> "default";
            case PROPERTY -> "property " + value.name();
            case CODE -> "flag or code";
        };
        return new SettingValue(setting.property(), value.text(), origin);
    }
}
