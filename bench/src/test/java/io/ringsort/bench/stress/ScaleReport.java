package io.ringsort.bench.stress;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.ringsort.bench.measure.Json;
import io.ringsort.bench.report.Conditions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The latest result of each run, kept in {@code scale.json}, and {@code scale.md}, which is made from that alone. */
final class ScaleReport {
    @JsonProperty
    private Map<Scenario, ScaleResult> runs = new TreeMap<>();

    @JsonProperty
    private Map<String, Conditions> conditions = new TreeMap<>();

    @JsonProperty
    private @Nullable SoakResult soak;

    static ScaleReport load(Path directory) throws IOException {
        Path json = directory.resolve("scale.json");
        return Files.exists(json) ? Json.MAPPER.readValue(json.toFile(), ScaleReport.class) : new ScaleReport();
    }

    void put(Scenario scenario, ScaleResult result, Conditions where) {
        runs.put(scenario, result);
        conditions.put(scenario.label(), where);
    }

    void put(SoakResult result, Conditions where) {
        soak = result;
        conditions.put("soak", where);
    }

    void store(Path directory) throws IOException {
        runs = new TreeMap<>(runs);
        conditions = new TreeMap<>(conditions);
        Files.createDirectories(directory);
        Json.write(directory.resolve("scale.json"), this);
        try (InputStream template = Objects.requireNonNull(getClass().getResourceAsStream("scale.md"))) {
            String page = new String(template.readAllBytes(), UTF_8);
            Files.writeString(
                    directory.resolve("scale.md"), format(page, sizes(), growth(), memory(), soak(), machines()));
        }
    }

    private String sizes() {
        StringBuilder rows = new StringBuilder();
        runs.forEach((scenario, run) -> rows.append(format(
                "| %s | `%s` | %,d | %.2f | %,d | %d | %.2f | %.2f |\n",
                scenario.label(),
                run.settings().replaceAll("[{}]", ""),
                run.records(),
                run.inputBytes() / 1e9,
                run.spills(),
                run.mergePasses(),
                (double) run.peakDisk() / run.inputBytes(),
                run.largestFile() / 0x1p30)));
        return rows.toString();
    }

    private String growth() {
        ScaleResult small = runs.get(Scenario.ONE_GB);
        ScaleResult large = runs.get(Scenario.TEN_GB);
        return small == null || large == null
                ? "The two timed runs have not both been made."
                : format(
                        "one-gb took %.1f s and ten-gb %.1f s: ten times the input cost %.1f times the time.",
                        small.seconds(), large.seconds(), large.seconds() / small.seconds());
    }

    private String memory() {
        StringBuilder rows = new StringBuilder();
        runs.forEach((scenario, run) -> rows.append(format(
                "| %s | %d | %s |\n",
                scenario.label(),
                run.residentBefore() >> 20,
                run.residentByQuarter().stream()
                        .map(bytes -> Long.toString(bytes >> 20))
                        .collect(Collectors.joining(" | ")))));
        return rows.toString();
    }

    private String soak() {
        if (soak == null) {
            return "It has not been run.\n";
        }
        StringBuilder text =
                new StringBuilder(format("""
                %,d rounds with %,d records ran in %d s, from seed %d, and none failed.

                | Fault that struck | Ending | Rounds |
                |---|---|--:|
                """, soak.rounds(), soak.records(), soak.seconds(), soak.firstSeed()));
        soak.outcomes()
                .forEach((outcome, rounds) ->
                        text.append(format("| %s | %,d |\n", outcome.replace(": ", " | "), rounds)));
        return text.toString();
    }

    private String machines() {
        Map<String, String> runsByPlace = new TreeMap<>();
        conditions.forEach((run, where) -> runsByPlace.merge(
                format(
                        "%s; %s; %s%s",
                        where.date(),
                        where.machine(),
                        where.software().replaceAll(", Hadoop.*", ""),
                        where.scale() == 1 ? "" : "; sizes times " + where.scale()),
                run,
                (earlier, later) -> earlier + ", " + later));
        return runsByPlace.entrySet().stream()
                .map(place -> "- " + place.getValue() + ": " + place.getKey() + ".")
                .collect(Collectors.joining("\n"));
    }

    @SuppressWarnings("AnnotateFormatMethod") // one format is read from a file
    private static String format(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
