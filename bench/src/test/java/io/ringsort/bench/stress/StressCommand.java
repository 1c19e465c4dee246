package io.ringsort.bench.stress;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.bench.measure.Json;
import io.ringsort.bench.report.Conditions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code bin/stress}. */
@Command(
        name = "stress",
        sortOptions = false,
        description =
                "Sorts at scale, then soaks the engine in random faults. Full-size runs go into perf-reports/scale.md.",
        footer = {
            "%nExamples:",
            "  stress                              everything, in about a quarter of an hour",
            "  stress ten-gb --temp /mnt/scratch   one run, on another volume",
            "  stress soak --seed 42 --seconds 0   one round of the soak again"
        })
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // picocli fills the fields
public final class StressCommand implements Callable<Integer> {
    private static final String SOAK = "soak";
    private static final int FULL_SOAK_SECONDS = 600;
    private static final List<String> SMALL_HEAP =
            List.of("-Xms64m", "-Xmx64m", "-XX:+AlwaysPreTouch", "-XX:NativeMemoryTracking=summary");

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "RUN",
            description = "one-gb, ten-gb, full-ring, huge-spill, many-records or soak. By default, all.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--temp", paramLabel = "DIR", description = "Where spills go: up to 12 GB.")
    private Path tempDir = Path.of(System.getProperty("java.io.tmpdir"));

    @Option(names = "--scale", description = "Multiply the record counts and sortmb by this.")
    private double scale = 1;

    @Option(names = "--seconds", description = "How long to soak; by default ${DEFAULT-VALUE}. With 0, one round.")
    private int seconds = FULL_SOAK_SECONDS;

    @Option(names = "--seed", description = "The soak's first seed; by default a random one.")
    private long seed = ThreadLocalRandom.current().nextLong(1L << 40);

    @Option(names = "--out", paramLabel = "DIR", description = "Write the report here, whatever the runs' size.")
    private @Nullable Path out;

    @SuppressWarnings("UnusedVariable") // picocli acts on it
    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    private boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new StressCommand()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Map<String, Scenario> scenarios = new LinkedHashMap<>();
        Arrays.stream(Scenario.values()).forEach(scenario -> scenarios.put(scenario.label(), scenario));
        List<String> all = new ArrayList<>(scenarios.keySet());
        all.add(SOAK);
        if (!all.containsAll(names)) {
            throw new ParameterException(spec.commandLine(), "the runs are " + String.join(", ", all));
        }
        for (String name : names.isEmpty() ? all : names) {
            Scenario scenario = scenarios.get(name);
            long start = System.nanoTime();
            String json = scenario == null
                    ? inNewJvm(List.of("-Xmx1g"), Soak.class, seed, seconds)
                    : inNewJvm(SMALL_HEAP, ScaleRun.class, scenario, scale);
            spec.commandLine().getOut().println(name + " passed: " + json.strip());
            if (out != null || (scenario == null ? seconds >= FULL_SOAK_SECONDS : scale == 1)) {
                store(
                        scenario,
                        json,
                        Conditions.ofThisRun(tempDir, scale, Duration.ofNanos(System.nanoTime() - start)));
            }
        }
        return 0;
    }

    private void store(@Nullable Scenario scenario, String json, Conditions where) throws IOException {
        Path directory = out != null ? out : Path.of(System.getProperty("bench.home", "."), "perf-reports");
        ScaleReport report = ScaleReport.load(directory);
        if (scenario == null) {
            report.put(Json.MAPPER.readValue(json, SoakResult.class), where);
        } else {
            report.put(scenario, Json.MAPPER.readValue(json, ScaleResult.class), where);
        }
        report.store(directory);
    }

    /** Runs {@code main} with a directory of its own, and returns what it printed. */
    private String inNewJvm(List<String> flags, Class<?> main, Object first, Object second)
            throws IOException, InterruptedException {
        Path spills = Files.createTempDirectory(tempDir, "stress").toRealPath();
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(spills.toString(), first.toString(), second.toString()));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(
                    main.getSimpleName() + " " + first + " failed, and its files are in " + spills + "\n" + output);
        }
        Files.delete(spills);
        return output;
    }
}
