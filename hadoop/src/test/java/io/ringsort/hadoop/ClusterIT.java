package io.ringsort.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import io.ringsort.hadoop.MiniCluster.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.examples.WordCount;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.ClassUtil;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs users' commands against HDFS and YARN. Containers inherit this JVM's class path, so none of Ringsort is on it: it
 * reaches a task only as it would on a real cluster.
 */
class ClusterIT {
    private static final String ALL_JAR = System.getProperty("all.jar");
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
        Corpus.english(directory.resolve("text/english"), 3 << 20);
        Corpus.words(directory.resolve("text/mixed"), 20_000);
        cluster.upload(directory.resolve("text"), "/text");
    }

    @AfterAll
    static void stop() {
        if (cluster != null) {
            cluster.close();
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
                .anyMatch(line -> line.contains("Ringsort takes the radix path"))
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
        assertThat(run.output()).contains("Class io.ringsort.hadoop.RingsortCollector not found");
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
