package io.ringsort.bench;

import io.ringsort.bench.report.GroupResults;
import io.ringsort.bench.report.ReportDirectory;
import io.ringsort.bench.suite.Build;
import io.ringsort.bench.suite.Choices;
import io.ringsort.bench.suite.Group;
import io.ringsort.bench.suite.Trial;
import io.ringsort.bench.suite.TrialId;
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
import java.util.stream.Stream;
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
            "  bench --against HEAD process/sort   the working tree against a commit",
            "  bench report processes              measure one group again for perf-reports"
        })
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // picocli fills the fields
public final class BenchCommand implements Callable<Integer> {
    private static final double QUICK_SCALE = 0.1;
    private static final int STANDARD_ROUNDS = 5;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "NAME", description = "A group, workload, table, table/row or trial. By default, all.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "-D",
            paramLabel = "SETTING=VALUE",
            description = "A setting for every side that has it, such as sortmb.")
    private Map<String, String> properties = new LinkedHashMap<>();

    @Option(
            names = "--against",
            split = ",",
            paramLabel = "COMMIT",
            description = "Race the working tree against these. Peers run only if --side names them.")
    private List<String> commits = new ArrayList<>();

    @Option(names = "--side", split = ",", paramLabel = "SIDE", description = "Run only these sides, such as plugin.")
    private List<String> sides = new ArrayList<>();

    @Option(names = "--quick", description = "A tenth of the sizes, in one short round.")
    private boolean quick;

    @Option(names = "--scale", description = "Multiply input sizes and the default sortmb by this.")
    private @Nullable Double scale;

    @Option(names = "--seed", description = "Generate other input.")
    private long seed = 1;

    @Option(names = "--rounds", description = "How many turns each side has, each in a new JVM; by default 5.")
    private @Nullable Integer rounds;

    @Option(names = "--warmups", description = "Warm-up iterations; the first is on an eighth of the input.")
    private @Nullable Integer warmups;

    @Option(names = "--iterations", description = "Measured iterations over all rounds, with at least one in each.")
    private @Nullable Integer iterations;

    @Option(names = "--jvm-arg", paramLabel = "FLAG", description = "A flag for JMH's forks, such as a profiler agent.")
    private List<String> jvmArgs = new ArrayList<>();

    @Option(names = "--temp", paramLabel = "DIR", description = "Where inputs, spills and outputs go: up to 35 GB.")
    private Path tempDir = Path.of(System.getProperty("java.io.tmpdir"));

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
    public Integer call() throws IOException, InterruptedException {
        UserSettings settings = settings();
        Choices choices = choices(settings);
        Map<Group, List<Trial>> plan = select(choices);
        List<String> flags =
                Stream.concat(settings.jvmFlags().stream(), jvmArgs.stream()).toList();
        require(
                !noFork || (flags.isEmpty() && commits.isEmpty()),
                "--against, --jvm-arg and Ringsort's own settings need forks");
        require(commits.isEmpty() || reportDir == null, "a race writes no report");
        PrintWriter out = spec.commandLine().getOut();
        GroupRun run = new GroupRun(tempDir, choices.scale(), rounds(), flags, !noFork, verbose, out);
        List<Build> builds = builds();
        for (Map.Entry<Group, List<Trial>> group : plan.entrySet()) {
            List<Trial> trials = race(group.getValue(), builds);
            if (list) {
                trials.forEach(trial -> out.println(group.getKey().label() + "\t" + trial.id()));
                continue;
            }
            GroupResults results = run.run(group.getKey(), trials);
            if (reportDir != null) { // after each group, so that a later failure loses nothing
                out.println("wrote " + new ReportDirectory(reportDir).store(results));
            }
        }
        return 0;
    }

    @Command(description = "Measure groups, by default all, as standard, and rewrite perf-reports.")
    int report(@Parameters(paramLabel = "GROUP", arity = "0..*") Group @Nullable [] groups)
            throws IOException, InterruptedException {
        CommandLine.ParseResult given = spec.commandLine().getParseResult();
        require(
                given.matchedPositionals().isEmpty()
                        && given.matchedOptions().stream()
                                .allMatch(option -> List.of("--temp", "--new-jdk", "--verbose")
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
        return home().resolve("perf-reports");
    }

    private static Path home() {
        return Path.of(System.getProperty("bench.home"));
    }

    private Choices choices(UserSettings settings) {
        double chosenScale = Objects.requireNonNullElse(scale, quick ? QUICK_SCALE : 1);
        require(chosenScale > 0 && chosenScale <= 100, "--scale must be above 0, and at most 100");
        require(
                newJdk == null || Files.isExecutable(newJdk.resolve("bin/java")),
                "--new-jdk must name a directory with bin/java");
        require(iterations == null || iterations > 0, "--iterations must be at least 1");
        require(warmups == null || warmups >= 0, "--warmups must not be negative");
        return new Choices(chosenScale, seed, settings.params(), newJdk == null ? null : newJdk.toAbsolutePath());
    }

    private UserSettings settings() {
        try {
            return UserSettings.of(properties);
        } catch (SettingException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    private int rounds() {
        int count = Objects.requireNonNullElse(rounds, quick && commits.isEmpty() ? 1 : STANDARD_ROUNDS);
        require(count > 0, "--rounds must be at least 1");
        require(commits.isEmpty() || count >= STANDARD_ROUNDS, "a race needs at least " + STANDARD_ROUNDS + " rounds");
        return count;
    }

    private List<Build> builds() throws InterruptedException {
        List<Build> builds = new ArrayList<>();
        for (String commit : commits) {
            try {
                builds.add(Build.of(home(), commit));
            } catch (IOException e) {
                throw new ParameterException(spec.commandLine(), "cannot build " + commit + ": " + e.getMessage(), e);
            }
        }
        return builds.stream().distinct().toList();
    }

    /** Puts the other commits' trials before each of Ringsort's own. */
    static List<Trial> race(List<Trial> trials, List<Build> builds) {
        List<Trial> all = new ArrayList<>();
        for (Trial trial : trials) {
            if (trial.id().runsOnOtherCommits()) {
                builds.forEach(build -> all.add(trial.against(build)));
            }
            all.add(trial);
        }
        return all;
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
                if ((names.isEmpty() || !matching.isEmpty()) && isChosenSide(trial.id())) {
                    plan.computeIfAbsent(group, unused -> new ArrayList<>()).add(repeatedAsAsked(trial));
                }
            }
        }
        require(unknown.isEmpty(), "nothing is called " + String.join(" or ", unknown) + "; --list prints the trials");
        require(!plan.isEmpty(), "none of these has the side " + String.join(" or ", sides) + "; --list prints theirs");
        return plan;
    }

    private boolean isChosenSide(TrialId id) {
        return sides.isEmpty() ? commits.isEmpty() || id.runsOnOtherCommits() : sides.contains(id.side());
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
