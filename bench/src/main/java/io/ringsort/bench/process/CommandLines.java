package io.ringsort.bench.process;

import static io.ringsort.bench.measure.TimedProcess.words;

import io.ringsort.bench.buffer.Side;
import io.ringsort.bench.measure.Knobs;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** The command by which each tool does a task, with the same memory, threads and temporary directory. */
record CommandLines(Task task, Knobs knobs, boolean advises, Path home, Path in, Path out, Path temp) {
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final String THROUGH_UNIQ = "set -o pipefail; \"${@:2}\" | LC_ALL=C uniq -c > \"$1\"";
    /** Each task gives advice of its own. */
    private static final List<String> ONE_MAP_TASK =
            List.of("-D" + FileInputFormat.SPLIT_MINSIZE + "=" + Long.MAX_VALUE);

    private static final String TO_FILE = "exec \"${@:2}\" > \"$1\"";
    private static final String AFTER_MKDIR = "mkdir \"$1\" && exec \"${@:2}\"";
    private static final String FINDS_DIFFERENCES = "\"$@\"; [ $? = 1 ]";
    private static final String PIPELINE = "set -o pipefail; cat \"$1\" | \"${@:3}\" | cat > \"$2\"";

    List<String> of(Tool tool) {
        return switch (tool) {
            case RINGSORT -> ringsort();
            case MANUAL -> words(java(knobs.properties()), ManualWordCount.class.getName(), in, out);
            case MILLER -> words("bash", "-c", TO_FILE, "bash", out, OrderTasks.miller(task, in));
            case GNU_SORT -> gnuSort(List.of("-S", knobs.sortMb() + "M"));
            case GNU_SORT_DEFAULTS -> gnuSort(List.of());
            case HADOOP -> hadoop(Map.of());
            case PLUGIN -> hadoop(Map.of(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, Side.PLUGIN_CLASS));
            case PLUGIN_BUFFERED ->
                hadoop(Map.of(
                        MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR,
                        Side.PLUGIN_CLASS,
                        MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT,
                        "0.7"));
            case SORTER, JAVA_MERGE_SORT ->
                words(java(knobs.properties()), LibrarySort.class.getName(), tool, knobs.sortMb(), in, out, advises);
            case DUCKDB, DUCKDB_DEFAULTS ->
                words(
                        outputDirectory(),
                        java(Map.of()),
                        DuckDbQuery.class.getName(),
                        task,
                        tool == Tool.DUCKDB ? knobs.sortMb() : 0,
                        knobs.threads(),
                        in,
                        out);
            case DUCKDB_COMMAND ->
                words(outputDirectory(), "duckdb", "-c", DuckDbQuery.script(task, knobs.threads(), in, out, temp));
            case EMPTY_PROGRAM -> words(JAVA, "-cp", ownClasses(), EmptyProgram.class.getName());
            case COPY -> words("cp", "--reflink=never", in, out);
        };
    }

    /** A job's output is a directory, which DuckDB would not create. */
    private List<String> outputDirectory() {
        return task == Task.WORDCOUNT ? words("bash", "-c", AFTER_MKDIR, "bash", out) : List.of();
    }

    /** In a race, {@code home} is another commit's, whose benchmarks are not built. */
    private static Path ownClasses() {
        return Path.of(URI.create(CommandLines.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
    }

    private List<String> launcher() {
        return words(
                "env",
                "JAVA_HOME=" + System.getProperty("java.home"),
                asIfOnMoreCores(),
                home.resolve("bin/ringsort"),
                defines(knobs.properties()),
                "-Dringsort.tmpdir=" + temp,
                advises ? List.of("--stats") : List.of());
    }

    private List<String> ringsort() {
        List<String> launcher = launcher();
        return switch (task) {
            case WORDCOUNT -> words(launcher, "wordcount", "--reducers", knobs.threads(), in, out);
            case TERASORT -> words(launcher, "terasort", "--reducers", knobs.threads(), in, out);
            case SEQUENCE_SORT ->
                words(java(knobs.properties()), SequenceFileSort.class.getName(), knobs.threads(), in, out);
            case GROUP_BY_CUSTOMER, GROUP_BY_ID, UNIQUE_BY, JOIN ->
                words(launcher, OrderTasks.ringsort(task, in), "-o", out);
            case DIFF ->
                words("bash", "-c", FINDS_DIFFERENCES, "bash", launcher, OrderTasks.ringsort(task, in), "-o", out);
            case PIPED_SORT -> words("bash", "-c", PIPELINE, "bash", in, out, launcher, "sort");
            default -> words(launcher, "sort", task.sortFlags(), "-o", out, in);
        };
    }

    /** The JVM sizes its own threads by the cores too. */
    private List<String> asIfOnMoreCores() {
        return knobs.threads() <= Runtime.getRuntime().availableProcessors()
                ? List.of()
                : List.of("JAVA_OPTS=-XX:ActiveProcessorCount=" + knobs.threads() + " "
                        + System.getenv().getOrDefault("JAVA_OPTS", ""));
    }

    private List<String> gnuSort(List<String> memory) {
        List<String> sort = words("env", "LC_ALL=C", "sort", memory, "--parallel=" + knobs.threads(), "-T", temp);
        return task == Task.COUNT
                ? words("bash", "-c", THROUGH_UNIQ, "bash", out, sort, in)
                : words(sort, task.sortFlags(), "-o", out, in);
    }

    private List<String> hadoop(Map<String, String> side) {
        String tasks = Integer.toString(knobs.threads());
        Map<String, String> local = Map.ofEntries(
                Map.entry(MRJobConfig.NUM_REDUCES, tasks),
                Map.entry(LocalJobRunner.LOCAL_MAX_MAPS, tasks),
                Map.entry(LocalJobRunner.LOCAL_MAX_REDUCES, tasks),
                Map.entry("hadoop.tmp.dir", temp.toString()),
                Map.entry(
                        "mapreduce.jobtracker.staging.root.dir",
                        temp.resolve("staging").toString()),
                // By default the client notices up to five seconds late that the job is done.
                Map.entry(Job.COMPLETION_POLL_INTERVAL_KEY, "50"),
                Map.entry(Job.PROGRESS_MONITOR_POLL_INTERVAL_KEY, "50"));
        List<String> options = words(
                defines(knobs.jobProperties()), defines(local), defines(side), advises ? ONE_MAP_TASK : List.of());
        List<String> job = switch (task) {
            case PIG_GROUP, PIG_ORDER -> FrameworkJobs.pig(task, options, knobs.threads(), in, out, temp);
            case STREAMING -> FrameworkJobs.streaming(options, in, out);
            case SEQUENCE_SORT -> words("org.apache.hadoop.examples.Sort", options, "-r", tasks, in, out);
            case WORDCOUNT -> words("org.apache.hadoop.examples.WordCount", options, in, out);
            default -> words("org.apache.hadoop.examples.terasort.TeraSort", options, in, out);
        };
        return words(java(advises ? Map.of("bench.log", "INFO") : Map.of()), job);
    }

    private List<String> java(Map<String, String> properties) {
        return words(
                JAVA, "-Djava.io.tmpdir=" + temp, defines(properties), "-cp", System.getProperty("java.class.path"));
    }

    private static List<String> defines(Map<String, String> properties) {
        return properties.entrySet().stream().map(entry -> "-D" + entry).toList();
    }
}
