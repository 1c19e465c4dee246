package io.ringsort.bench.report;

import com.fasterxml.jackson.databind.JsonNode;
import io.ringsort.bench.measure.Figure;
import io.ringsort.bench.suite.TrialId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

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

    Samples seconds() {
        return Samples.of(rawData(json.path("primaryMetric")).map(millis -> millis / 1000));
    }

    private static DoubleStream rawData(JsonNode metric) {
        return metric.path("rawData")
                .valueStream()
                .flatMap(JsonNode::valueStream)
                .mapToDouble(JsonNode::asDouble);
    }

    /** Returns how many times as fast as {@code other} this was, by their medians. */
    double speedUpOver(Measurement other) {
        return other.seconds().median() / seconds().median();
    }

    OptionalDouble figure(Figure figure) {
        Samples values = Samples.of(rawData(json.path("secondaryMetrics").path(figure.key())));
        return values.count() == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(figure.isPeak() ? values.greatest() : values.median());
    }

    /** Returns the median user time and the median system time together, or nothing if they were not recorded. */
    String formatCpuSeconds() {
        OptionalDouble user = figure(Figure.USER_TIME);
        return user.isEmpty()
                ? ""
                : Figure.USER_TIME.format(
                        user.getAsDouble() + figure(Figure.SYSTEM_TIME).orElse(0));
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
        json.path("jvmArgs")
                .valueStream()
                .map(JsonNode::asText)
                .filter(flag -> flag.startsWith("-Dringsort."))
                .map(flag -> flag.substring("-D".length()).split("=", 2))
                .forEach(setting -> settings.put(setting[0], setting[1]));
        return settings;
    }
}
