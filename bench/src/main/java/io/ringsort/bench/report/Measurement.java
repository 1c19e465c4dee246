package io.ringsort.bench.report;

import com.fasterxml.jackson.databind.JsonNode;
import io.ringsort.bench.measure.Figure;
import io.ringsort.bench.suite.TrialId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** One trial's result: a view of its element in JMH's JSON. */
public final class Measurement {
    /** The parameters worth showing, each with the name that users know it by. */
    private static final List<Map.Entry<String, String>> SETTINGS = List.of(
            Map.entry("records", "records"),
            Map.entry("sorts", "sorts"),
            Map.entry("megabytes", "input_mb"),
            Map.entry("partitions", "partitions"),
            Map.entry("sortmb", "sortmb"),
            Map.entry("spillper", "spillper"),
            Map.entry("factor", "io.sort.factor"),
            Map.entry("threads", "threads"),
            Map.entry("lz4", "lz4"));

    private final JsonNode json;
    private final JsonNode params;

    public Measurement(JsonNode json) {
        this.json = json;
        params = json.get("params");
    }

    public TrialId id() {
        return TrialId.parse(params.get("id").asText());
    }

    JsonNode json() {
        return json;
    }

    int iterations() {
        return times().length;
    }

    Estimate seconds() {
        return Estimate.of(times());
    }

    private double[] times() {
        return json.at("/primaryMetric/rawData")
                .valueStream()
                .flatMap(JsonNode::valueStream)
                .mapToDouble(millis -> millis.asDouble() / 1000)
                .toArray();
    }

    /** Returns how many times as fast as {@code other} this was. */
    Estimate speedUpOver(Measurement other) {
        return other.seconds().over(seconds());
    }

    OptionalDouble figure(Figure figure) {
        JsonNode metric = json.get("secondaryMetrics").get(figure.key());
        return metric == null
                ? OptionalDouble.empty()
                : OptionalDouble.of(metric.get("score").asDouble());
    }

    /** Returns the figure as text, or nothing if this side does not measure it. */
    String format(Figure figure) {
        return figure(figure).stream().mapToObj(figure::format).collect(Collectors.joining());
    }

    Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        for (Map.Entry<String, String> setting : SETTINGS) {
            JsonNode value = params.get(setting.getKey());
            if (value != null) {
                settings.put(setting.getValue(), value.asText());
            }
        }
        return settings;
    }

    /** Returns two lines for a terminal: the time and figures, and the settings in effect. */
    public String summary(Measurement baseline) {
        StringBuilder line = new StringBuilder(String.format("%-38s %17s s", id(), seconds()));
        if (id().table().comparesSides() && !baseline.id().equals(id())) {
            line.append("  ")
                    .append(speedUpOver(baseline))
                    .append(" times ")
                    .append(baseline.id().side());
        }
        line.append(System.lineSeparator()).append("   ");
        for (Figure figure : id().table().figures()) {
            figure(figure).ifPresent(value -> line.append(' ').append(figure.describe(value)));
        }
        settings()
                .forEach((name, value) ->
                        line.append(' ').append(name).append('=').append(value));
        return line.toString().replace("±", "+-"); // not every terminal's encoding has it
    }
}
