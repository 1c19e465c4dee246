package io.ringsort.hadoop;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.examples.WordCount;
import org.apache.hadoop.mapred.MapTask;

/** Hadoop's WordCount with the documented fallback list, in a process of its own on the test's Hadoop. */
final class FallbackRun {
    private static final String STOCK = MapTask.MapOutputBuffer.class.getName();

    private FallbackRun() {}

    /** Asserts that the plugin refuses in one line, and that the stock buffer then gives the right counts. */
    static void assertRefusal(Path jdk, Path directory, String reason) throws IOException, InterruptedException {
        Path input = Corpus.lines(directory.resolve("in"), 2000, random -> "word" + random.nextInt(300));
        Path log = directory.resolve("log");
        Process process = new ProcessBuilder(command(jdk, directory, input))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        int status;
        try {
            status = process.waitFor();
        } finally {
            process.destroyForcibly();
        }

        assertThat(status).as(Files.readString(log)).isZero();
        assertThat(Files.readAllLines(log))
                .containsSubsequence("java.io.IOException: " + reason, "Map output collector class = " + STOCK)
                .noneMatch(line -> line.contains("at io.ringsort"));
        assertThat(Files.readAllLines(directory.resolve("out/part-r-00000")))
                .containsExactlyInAnyOrderElementsOf(
                        Files.readAllLines(input).stream()
                                .collect(groupingBy(word -> word, counting()))
                                .entrySet()
                                .stream()
                                .map(count -> count.getKey() + "\t" + count.getValue())
                                .toList());
    }

    private static List<String> command(Path jdk, Path directory, Path input) throws IOException {
        Path logging = Files.writeString(directory.resolve("log4j.properties"), """
                log4j.rootLogger=WARN, console
                log4j.logger.org.apache.hadoop.mapred.MapTask=INFO
                log4j.appender.console=org.apache.log4j.ConsoleAppender
                log4j.appender.console.layout=org.apache.log4j.PatternLayout
                """);
        String jars = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.endsWith(".jar"))
                .collect(joining(File.pathSeparator));
        return List.of(
                jdk.resolve("bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dlog4j.configuration=" + logging.toUri(),
                "-cp",
                jars,
                WordCount.class.getName(),
                "-Dmapreduce.job.map.output.collector.class=" + RingsortCollector.class.getName() + "," + STOCK,
                "-Dmapreduce.map.output.compress=true",
                "-Dmapreduce.map.output.compress.codec=" + HadoopJobs.codec().getName(),
                "-Dmapreduce.client.progressmonitor.pollinterval=20",
                "-Dhadoop.tmp.dir=" + directory.resolve("hadoop"),
                "-Dmapreduce.jobtracker.staging.root.dir=" + directory.resolve("staging"),
                input.toString(),
                directory.resolve("out").toString());
    }
}
