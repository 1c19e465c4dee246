package io.ringsort.bench.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.ringsort.bench.measure.Figures;
import io.ringsort.bench.measure.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileUtil;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs trials through JMH, in a scratch directory that closing it deletes. */
public final class TrialRunner implements AutoCloseable {
    /** Room for the largest input and the heap baselines. It is fixed, so that no side pays for growing it. */
    private static final List<String> HEAP = List.of("-Xms3g", "-Xmx3g");

    private static final String CLASS_PATH = "java.class.path";

    private final Path scratch;
    private final List<String> jvmArgs;
    private final boolean fork;
    private final boolean verbose;

    /** An interrupted run would otherwise leave gigabytes behind. */
    private final Thread cleaner = new Thread(this::deleteScratch);

    public TrialRunner(Path tempDir, List<String> jvmArgs, boolean fork, boolean verbose) throws IOException {
        this.scratch = Files.createTempDirectory(tempDir.toAbsolutePath(), "ringsort-bench");
        this.jvmArgs = jvmArgs;
        this.fork = fork;
        this.verbose = verbose;
        Runtime.getRuntime().addShutdownHook(cleaner);
    }

    public RunResult run(Trial trial) throws RunnerException, IOException {
        // JMH has no option for its forks' class path: it copies this property.
        String own = System.getProperty(CLASS_PATH);
        System.setProperty(
                CLASS_PATH, trial.build() == null ? own : trial.build().replaceModulesIn(own));
        try {
            return new Runner(optionsOf(trial).build()).runSingle();
        } finally {
            System.setProperty(CLASS_PATH, own);
        }
    }

    /** Returns one element of JMH's JSON for the forks of a trial, less the paths that mean nothing on another machine. */
    public static JsonNode toJson(List<RunResult> forks) throws IOException {
        RunResult result = new RunResult(
                forks.get(0).getParams(),
                forks.stream()
                        .flatMap(fork -> fork.getBenchmarkResults().stream())
                        .toList());
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(json, true, UTF_8))
                .writeOut(List.of(result));
        ObjectNode element =
                (ObjectNode) Json.MAPPER.readTree(json.toByteArray()).get(0);
        element.put("forks", forks.size());
        element.remove("jvm");
        element.withObjectProperty("params").remove(List.of("scratch", "home", "jdk"));
        return element;
    }

    private ChainedOptionsBuilder optionsOf(Trial trial) {
        List<String> allJvmArgs = new ArrayList<>(HEAP);
        allJvmArgs.addAll(trial.jvm().flags());
        allJvmArgs.addAll(jvmArgs);
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(trial.benchmark().getName() + "."))
                .param("id", trial.id().toString())
                .param("scratch", scratch.toString())
                .param(
                        "home",
                        trial.build() == null
                                ? System.getProperty("bench.home")
                                : trial.build().home().toString())
                .warmupIterations(trial.warmups())
                .measurementIterations(trial.iterations())
                .forks(fork ? 1 : 0)
                .jvm(trial.jvm().home().resolve("bin/java").toString())
                .jvmArgs(allJvmArgs.toArray(String[]::new))
                .addProfiler(Figures.class)
                .timeout(TimeValue.minutes(60))
                .shouldFailOnError(true)
                .verbosity(verbose ? VerboseMode.NORMAL : VerboseMode.SILENT);
        trial.params().forEach(options::param);
        return options;
    }

    @Override
    public void close() {
        deleteScratch();
        Runtime.getRuntime().removeShutdownHook(cleaner);
    }

    private void deleteScratch() {
        FileUtil.fullyDelete(scratch.toFile());
    }
}
