package io.ringsort.bench;

import io.ringsort.bench.report.GroupResults;
import io.ringsort.bench.report.ReportDirectory;
import io.ringsort.bench.suite.Choices;
import io.ringsort.bench.suite.Group;
import io.ringsort.bench.suite.Trial;
import io.ringsort.buffer.SettingException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code bin/bench}. */
@Command(
        name = "bench",
        sortOptions = false,
        description = "Runs benchmarks and prints their times. Only report and render write to perf-reports.",
        footer = {
            "%nExamples:",
            "  bench --quick                       everything, small",
            "  bench -Dsortmb=32 words             one workload against Hadoop",
            "  bench --side raw tera               our side alone",
            "  bench report processes              measure one group again for perf-reports"
        })
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // picocli fills the fields
public final class BenchCommand implements Callable<Integer> {
    private static final double QUICK_SCALE = 0.1;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "NAME", description = "A group, workload, table, table/row or trial. By default, all.")
    private List<String> names = new ArrayList<>();

    @Option(names = "-D", paramLabel = "SETTING=VALUE", description = "A setting for both sides, such as sortmb.")
    private Map<String, String> properties = new LinkedHashMap<>();

    @Option(names = "--side", split = ",", paramLabel = "SIDE", description = "Run only these sides, such as plugin.")
    private List<String> sides = new ArrayList<>();

    @Option(names = "--quick", description = "A tenth of the sizes, and fewer iterations.")
    private boolean quick;

    @Option(names = "--scale", description = "Multiply input sizes and the default sortmb by this.")
    private @Nullable Double scale;

    @Option(names = "--seed", description = "Generate other input.")
    private long seed = 1;

    @Option(names = "--warmups", description = "Warm-up iterations; the first is on an eighth of the input.")
    private @Nullable Integer warmups;

    @Option(names = "--iterations", description = "Measured iterations.")
    private @Nullable Integer iterations;

    @Option(names = "--jvm-arg", paramLabel = "FLAG", description = "A flag for JMH's forks, such as a profiler agent.")
    private List<String> jvmArgs = new ArrayList<>();

    @Option(names = "--temp", paramLabel = "DIR", description = "Where inputs, spills and outputs go: up to 35 GB.")
    private Path tempDir = Path.of(System.getProperty("java.io.tmpdir"));

    @Option(names = "--release", paramLabel = "DIR", description = "A checkout of release 1.0.0, to run as a peer.")
    private @Nullable Path release;

    @Option(names = "--new-jdk", paramLabel = "DIR", description = "A JDK 23 or later, for the trials that need one.")
    private @Nullable Path newJdk;

    @Option(names = "--out", paramLabel = "DIR", description = "Write a report of this run into a directory.")
    private @Nullable Path reportDir;

    @Option(names = "--no-fork", description = "Run in this JVM, for a debugger. The times then mean little.")
    private boolean noFork;

    @Option(names = "--list", description = "Print the trials instead of running them.")
    private boolean list;

    @Option(names = "--verbose", description = "Show JMH's output, with each iteration.")
    private boolean verbose;

    @SuppressWarnings("UnusedVariable") // picocli acts on it
    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    private boolean help;

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new BenchCommand()).setCaseInsensitiveEnumValuesAllowed(true);
    }

    @Override
    public Integer call() throws IOException {
        Choices choices = choices();
        Map<Group, List<Trial>> plan = select(choices);
        PrintWriter out = spec.commandLine().getOut();
        GroupRun run = new GroupRun(tempDir, choices.scale(), jvmArgs, !noFork, verbose, out);
        for (Map.Entry<Group, List<Trial>> group : plan.entrySet()) {
            if (list) {
                group.getValue().forEach(trial -> out.println(group.getKey().label() + "\t" + trial.id()));
                continue;
            }
            GroupResults results = run.run(group.getKey(), group.getValue());
            if (reportDir != null) { // after each group, so that a later failure loses nothing
                new ReportDirectory(reportDir).store(results);
                render(reportDir);
            }
        }
        return 0;
    }

    @Command(description = "Measure groups, by default all, as standard, and rewrite perf-reports.")
    int report(@Parameters(paramLabel = "GROUP", arity = "0..*") Group @Nullable [] groups) throws IOException {
        CommandLine.ParseResult given = spec.commandLine().getParseResult();
        require(
                given.matchedPositionals().isEmpty()
                        && given.matchedOptions().stream()
                                .allMatch(option -> List.of("--temp", "--release", "--new-jdk", "--verbose")
                                        .contains(option.longestName())),
                "report runs with the standard sizes and settings; use --out DIR for a report of others");
        names = groups == null
                ? List.of()
                : Arrays.stream(groups).map(Group::label).toList();
        reportDir = published();
        return call();
    }

    @Command(description = "Write the page and plots again from stored results, by default in perf-reports.")
    void render(@Parameters(paramLabel = "DIR", arity = "0..1") @Nullable Path directory) throws IOException {
        Path page = new ReportDirectory(directory == null ? published() : directory).render();
        spec.commandLine().getOut().println("wrote " + page);
    }

    private static Path published() {
        return Path.of(System.getProperty("bench.home"), "perf-reports");
    }

    private Choices choices() {
        double chosenScale = Objects.requireNonNullElse(scale, quick ? QUICK_SCALE : 1);
        require(chosenScale > 0 && chosenScale <= 100, "--scale must be above 0, and at most 100");
        require(
                release == null || Files.isExecutable(release.resolve("bin/ringsort")),
                "--release must name a directory with bin/ringsort");
        require(
                newJdk == null || Files.isExecutable(newJdk.resolve("bin/java")),
                "--new-jdk must name a directory with bin/java");
        require(iterations == null || iterations > 0, "--iterations must be at least 1");
        require(warmups == null || warmups >= 0, "--warmups must not be negative");
        try {
            return new Choices(
                    chosenScale,
                    seed,
                    UserSettings.toParams(properties),
                    release == null ? null : release.toAbsolutePath(),
                    newJdk == null ? null : newJdk.toAbsolutePath());
        } catch (SettingException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    private Map<Group, List<Trial>> select(Choices choices) {
        Map<Group, List<Trial>> plan = new EnumMap<>(Group.class);
        List<String> unknown = new ArrayList<>(names);
        for (Group group : Group.values()) {
            for (Trial trial : group.trials(choices)) {
                List<String> matching = names.stream()
                        .filter(name -> name.equals(group.label()) || trial.id().isNamedBy(name))
                        .toList();
                unknown.removeAll(matching);
                if ((names.isEmpty() || !matching.isEmpty())
                        && (sides.isEmpty() || sides.contains(trial.id().side()))) {
                    plan.computeIfAbsent(group, unused -> new ArrayList<>()).add(repeatedAsAsked(trial));
                }
            }
        }
        require(unknown.isEmpty(), "nothing is called " + String.join(" or ", unknown) + "; --list prints the trials");
        require(!plan.isEmpty(), "none of these has the side " + String.join(" or ", sides) + "; --list prints theirs");
        return plan;
    }

    private Trial repeatedAsAsked(Trial trial) {
        int most = quick ? 2 : Integer.MAX_VALUE;
        return trial.repeated(
                Objects.requireNonNullElse(warmups, Math.min(most, trial.warmups())),
                Objects.requireNonNullElse(iterations, Math.min(most, trial.iterations())));
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), otherwise);
        }
    }
}
