package io.ringsort.hadoop;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summarizingLong;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import io.ringsort.hadoop.MiniCluster.Outcome;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarInputStream;
import java.util.jar.JarOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.examples.WordCount;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.ClassUtil;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Runs users' commands against HDFS and YARN. Containers inherit the client's class path, so none of Ringsort is on it: it
 * reaches a task only as it would on a real cluster.
 */
@Execution(ExecutionMode.CONCURRENT)
class ClusterIT {
    private static final String ALL_JAR = System.getProperty("all.jar");
    private static final String RUNNER_JAR = System.getProperty("runner.jar");
    private static final String EXAMPLES = "io.ringsort.hadoop.examples.";
    private static final String USE_RINGSORT =
            "-Dmapreduce.job.map.output.collector.class=io.ringsort.hadoop.RingsortCollector";

    @TempDir
    static Path directory;

    private static MiniCluster cluster;

    @BeforeAll
    static void start() throws IOException {
        if (!Boolean.getBoolean("cluster")) {
            System.out.println("Left out the YARN cluster test, which needs root: mvn verify -Pcluster runs it.");
            abort();
        }
        cluster = new MiniCluster();
        Corpus.english(directory.resolve("text/english"), Corpus.sampled(3 << 20));
        Corpus.words(directory.resolve("text/mixed"), 20_000);
        cluster.upload(directory.resolve("text"), "/text");
    }

    @AfterAll
    static void noJobLeavesItsMailbox() throws IOException {
        if (cluster != null) {
            assertThat(cluster.files().globStatus(new org.apache.hadoop.fs.Path("/staging/*/.staging/ringsort-*")))
                    .isEmpty();
        }
    }

    @Test
    void anUnchangedJobRunsOnTheCollectorThatArrivesByLibjars() throws Exception {
        Outcome run = cluster.hadoopJar(
                ClassUtil.findContainingJar(WordCount.class),
                "wordcount",
                "-libjars",
                ALL_JAR,
                USE_RINGSORT,
                "-Dmapreduce.job.reduces=2",
                "-Dmapreduce.task.io.sort.mb=200",
                "-Dmapreduce.map.sort.spill.percent=0.01",
                "-Dmapreduce.map.output.compress=true",
                "-Dmapreduce.job.encrypted-intermediate-data=true",
                "/text",
                "/counts");

        assertThat(run.exitCode()).as(run.output()).isZero();
        assertThat(run.output()).contains("MAP_TASKS=2", "Shuffled Maps =4", "Failed Shuffles=0");
        assertThat(cluster.containerLogs())
                .anyMatch(line -> line.contains("Ringsort takes the radix path: org.apache.hadoop"))
                .anyMatch(line -> line.contains("a container of 512 MiB") && line.contains("not the 200 of"));
        assertThat(Corpus.parts(cluster.download("/counts", directory.resolve("counts")))
                        .equals(Corpus.parts(stockWordCount())))
                .as("the part files are those of the stock buffer")
                .isTrue();
    }

    @Test
    void theSameJobFailsWithoutLibjars() throws Exception {
        Outcome run = cluster.hadoopJar(
                ClassUtil.findContainingJar(WordCount.class), "wordcount", USE_RINGSORT, "/text/mixed", "/control");

        assertThat(run.exitCode()).isNotZero();
        assertThat(cluster.containerLogs())
                .anyMatch(line -> line.contains("Class io.ringsort.hadoop.RingsortCollector not found"));
    }

    @Test
    void ringsortJobsGiveTheResultsOfLocalRuns() throws Exception {
        Path data = directory.resolve("data");
        Corpus.words(data.resolve("text/a"), 30_000);
        Corpus.words(data.resolve("text/b"), 100);
        Corpus.tables(data);
        cluster.upload(data, "data"); // relative, to the user's home in HDFS
        String jobs = examplesJar();

        Outcome local = MiniCluster.java(
                RUNNER_JAR + ":" + jobs, EXAMPLES + "ThreeJobs", data.toString(), directory + "/local");
        Outcome onYarn = cluster.hadoopJar(RUNNER_JAR, "-libjars", jobs, EXAMPLES + "ThreeJobs", "data", "/yarn");

        assertThat(local.exitCode()).as(local.output()).isZero();
        assertThat(onYarn.exitCode()).as(onYarn.output()).isZero();
        assertThat(onYarn.output())
                .contains(local.output()
                        .lines()
                        .filter(line -> line.matches("\\w+=\\d+"))
                        .toList());
        assertThat(local.output()).contains("MATCHED=", "REDUCE_INPUT_GROUPS=");
        Path results = cluster.download("/yarn", directory.resolve("yarn"));
        assertThat(results.toFile().list()).containsExactlyInAnyOrder("counts", "ranked", "joined");
        for (String job : results.toFile().list()) {
            Map<String, String> expected =
                    Corpus.parts(directory.resolve("local").resolve(job));
            assertThat(expected.values()).hasSize(2).doesNotContain("");
            assertThat(Corpus.parts(results.resolve(job)).equals(expected))
                    .as(job)
                    .isTrue();
            assertThat(results.resolve(job).resolve("_SUCCESS")).exists();
        }
        assertThat(cluster.containerLogs())
                .anyMatch(line -> line.contains("Ringsort takes the radix path: the order is made of"));
    }

    @Test
    void aChainPassesATypedFileThroughHdfsAndGroupsByValue() throws Exception {
        Corpus.tables(directory.resolve("games"));
        Path scores = directory.resolve("games/scores/monday");
        cluster.upload(scores, "/games/in");
        List<String> expected = new ArrayList<>();
        Files.readAllLines(scores).stream()
                .map(line -> line.split(" "))
                .collect(groupingBy(cells -> cells[0], summarizingLong(cells -> Long.parseLong(cells[1]))))
                .forEach((player, all) -> expected.add(player + "\t" + all.getMax() + " of " + all.getCount()));

        Outcome run = cluster.hadoopJar(
                RUNNER_JAR, "-libjars", examplesJar(), EXAMPLES + "BestScores", "/games/in", "/games/best");

        assertThat(run.exitCode()).as(run.output()).isZero();
        Path results = cluster.download("/games", directory.resolve("played"));
        assertThat(results.toFile().list()).containsExactlyInAnyOrder("in", "best");
        List<String> lines = new ArrayList<>();
        for (int length = 2; length <= 4; length++) {
            Corpus.parts(results.resolve("best/length=" + length))
                    .values()
                    .forEach(part -> lines.addAll(part.lines().toList()));
        }
        assertThat(lines).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void aFailureComesBackWithItsPlaceAndCauseAndACancelledJobLeavesNothing() throws Exception {
        Files.writeString(directory.resolve("numbers"), "1\n2\nthree\n");
        cluster.upload(directory.resolve("numbers"), "/mishaps/numbers");

        Outcome run =
                cluster.hadoopJar(examplesJar(RUNNER_JAR), EXAMPLES + "Mishaps", "/mishaps/numbers", "/mishaps/out");

        assertThat(run.exitCode()).as(run.output()).isZero();
        assertThat(run.output())
                .containsPattern("failed: task m-00000 .*offset 4.* /mishaps/numbers")
                .contains("cause: java.lang.NumberFormatException")
                .containsPattern("cancelled after [12] lines");
        assertThat(cluster.files().listStatus(new org.apache.hadoop.fs.Path("/mishaps")))
                .hasSize(1);
    }

    @Test
    void aJobOutlivesItsMasterAndATaskThatFailsInItsCommit() throws Exception {
        cluster.upload(Files.writeString(directory.resolve("lines"), "a\nb\n"), "/retries/in");

        Outcome run = cluster.hadoopJar(
                RUNNER_JAR,
                "-libjars",
                examplesJar(),
                "-Dmapreduce.am.max-attempts=2",
                "-Dmapreduce.map.maxattempts=2",
                EXAMPLES + "SecondTry",
                "/retries/in",
                "/retries/out");

        assertThat(run.exitCode()).as(run.output()).isZero();
        Path results = cluster.download("/retries", directory.resolve("retries"));
        assertThat(results.toFile().list()).containsExactlyInAnyOrder("in", "out", "out.failed-once");
        assertThat(Corpus.parts(results.resolve("out"))).isEqualTo(Map.of("part-m-00000", "0\ta\n2\tb\n"));
        assertThat(cluster.containerLogs()).anyMatch(line -> line.contains("Finished cleaning up previous job"));
    }

    @Test
    void parquetIsSortedThoughAnAttemptFailsAfterItsCommit() throws Exception {
        List<Containers.Order> orders = Containers.orders(6000);
        Containers.Rows.writeParquet(directory.resolve("orders.parquet"), orders);
        cluster.upload(directory.resolve("orders.parquet"), "parquet/in"); // relative, to the user's home in HDFS

        Outcome run = cluster.hadoopJar(
                RUNNER_JAR,
                "-libjars",
                examplesJar(),
                "-Dmapreduce.reduce.maxattempts=2",
                "-Dmapreduce.input.fileinputformat.split.maxsize=120000",
                "-Dparquet.compression=gzip",
                EXAMPLES + "ParquetSecondTry",
                "parquet/in",
                "parquet/out");

        assertThat(run.exitCode()).as(run.output()).isZero();
        assertThat(run.output()).contains("TOTAL_LAUNCHED_MAPS=2", "bytesread=");
        Path results = cluster.download("parquet", directory.resolve("parquet"));
        assertThat(results.toFile().list()).containsExactlyInAnyOrder("in", "out");
        assertThat(results.resolve("out").toFile().list())
                .containsExactlyInAnyOrder("_SUCCESS", "_metadata", "_common_metadata", "part-r-00000.gz.parquet");
        List<Containers.Order> sorted = Containers.Rows.readParquets(results.resolve("out"), "part-");
        assertThat(sorted)
                .isSortedAccordingTo(comparingLong(Containers.Order::amount))
                .hasSameSizeAs(orders);
        assertThat(Set.copyOf(sorted).equals(Set.copyOf(orders))).isTrue();
        assertThat(cluster.containerLogs()).anyMatch(line -> line.contains("the first commit of Parquet fails"));
    }

    /** Packs the example jobs as a user's jar, with the contents of any {@code bundled} ones. */
    private static String examplesJar(String... bundled) throws IOException {
        Path jar = Files.createTempFile(directory, "jobs", ".jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            String folder = EXAMPLES.replace('.', '/');
            for (File compiled : new File("target/test-classes", folder).listFiles()) {
                out.putNextEntry(new JarEntry(folder + compiled.getName()));
                Files.copy(compiled.toPath(), out);
            }
            for (String other : bundled) {
                try (JarInputStream in = new JarInputStream(Files.newInputStream(Path.of(other)))) {
                    for (JarEntry entry; (entry = in.getNextJarEntry()) != null; ) {
                        out.putNextEntry(new JarEntry(entry.getName()));
                        in.transferTo(out);
                    }
                }
            }
        }
        return jar.toString();
    }

    private static Path stockWordCount() throws Exception {
        Configuration conf = HadoopJobs.local(directory);
        conf.set(
                "mapreduce.input.fileinputformat.inputdir",
                directory.resolve("text").toString());
        conf.set(
                "mapreduce.output.fileoutputformat.outputdir",
                directory.resolve("stock").toString());
        Job job = HadoopJobs.wordCount(conf);
        job.setNumReduceTasks(2);
        assertThat(job.waitForCompletion(false)).isTrue();
        return directory.resolve("stock");
    }
}
