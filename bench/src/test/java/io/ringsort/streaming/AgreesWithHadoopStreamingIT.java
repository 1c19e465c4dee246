package io.ringsort.streaming;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The same properties and programs to {@code ringsort stream} and to Hadoop Streaming give the same part files. Hadoop leaves the
 * order of ties open, so here a key decides its value, and every order ends with the whole key.
 */
@EnabledIfSystemProperty(named = "frameworks", matches = "true")
class AgreesWithHadoopStreamingIT {
    private static final String COMPARATOR =
            "mapreduce.job.output.key.comparator.class=org.apache.hadoop.mapred.lib.KeyFieldBasedComparator";
    private static final String PARTITIONER =
            "mapred.partitioner.class=org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner";
    private static final String ORDER = "mapreduce.partition.keycomparator.options=";
    private static final String HASH = "mapreduce.partition.keypartitioner.options=";
    private static final String THREE_FIELDS = "stream.num.map.output.key.fields=3";

    private static final List<String> WORDS = List.of("", "a", "ab", "abc", "b", "B", "zz top", "é", "日本");
    private static final List<String> NUMBERS = List.of("0", "1", "9", "10", "-1", "-10", "2.5", "2.25", "-0.5", "100");

    /** Shows how its lines were written, and what it is told of the job. It ends lines with CR, CRLF and LF. */
    private static final String SHOW = """
            printf 'task\\r%s %s %s\\r\\n' "$mapreduce_task_partition" "$mapreduce_task_ismap" "$mapreduce_job_reduces"
            echo "$my_name"; tr '\\t' '^'
            """;

    @TempDir
    Path dir;

    /** @param steps Hadoop's name of each, without the dash, and then its script */
    record Run(String separator, List<String> steps, String... properties) {}

    static Stream<Named<Run>> runs() {
        List<String> cats = List.of("mapper", "cat", "reducer", "cat");
        return Stream.of(
                Named.of(
                        "separators and counts",
                        new Run(
                                "::",
                                List.of("mapper", "cat", "reducer", SHOW),
                                "my.name=a b",
                                THREE_FIELDS,
                                "stream.map.output.field.separator=::",
                                "stream.reduce.input.field.separator==>",
                                "stream.reduce.output.field.separator=:",
                                "stream.num.reduce.output.key.fields=2")),
                Named.of(
                        "a secondary sort",
                        new Run(
                                "\t",
                                cats,
                                THREE_FIELDS,
                                COMPARATOR,
                                PARTITIONER,
                                ORDER + "-k1,1 -k2,2nr -k1",
                                HASH + "-k1,1")),
                Named.of(
                        "characters, general options and the old names",
                        new Run(
                                ",",
                                List.of("mapper", "cat"),
                                THREE_FIELDS,
                                COMPARATOR,
                                PARTITIONER,
                                "stream.map.output.field.separator=,",
                                "map.output.key.field.separator=,",
                                "mapred.text.key.comparator.options=-r -k1.2,1 -k 2.1,2.2 -k2n,2 -k1",
                                "mapred.text.key.partitioner.options=-k3.2 -k1,1.2 -k7,7")),
                Named.of(
                        "an order alone, and a combiner",
                        new Run(
                                "\t",
                                List.of("mapper", "cat", "combiner", "uniq", "reducer", "uniq -c"),
                                THREE_FIELDS,
                                "stream.num.reduce.output.key.fields=3",
                                COMPARATOR,
                                ORDER + "-k2,2n -k1r")),
                Named.of("the partitioner with no options", new Run("\t", cats, THREE_FIELDS, PARTITIONER)),
                Named.of(
                        "a count of fields to hash",
                        new Run("\t", cats, THREE_FIELDS, PARTITIONER, "num.key.fields.for.partition=2")),
                Named.of(
                        "no reducers, and offsets",
                        new Run(
                                "\t",
                                List.of("mapper", SHOW),
                                "mapreduce.job.reduces=0",
                                "stream.map.input.ignoreKey=false",
                                "stream.map.input.field.separator=@",
                                "stream.map.output.field.separator=^")));
    }

    @ParameterizedTest
    @MethodSource("runs")
    void partFilesAreTheSame(Run run) throws Exception {
        String in = Files.writeString(dir.resolve("in"), lines(run.separator())).toString();
        List<String> defines = new ArrayList<>();
        Stream.of(run.properties()).forEach(property -> defines.addAll(List.of("-D", property)));
        if (!defines.contains("mapreduce.job.reduces=0")) {
            defines.addAll(List.of("-D", "mapreduce.job.reduces=3"));
        }
        List<String> hadoop = new ArrayList<>(defines);
        hadoop.addAll(List.of("-input", in, "-output", dir.resolve("theirs").toString()));
        List<String> ringsort = new ArrayList<>(List.of(System.getProperty("bench.home") + "/bin/ringsort", "stream"));
        ringsort.addAll(defines);
        ringsort.addAll(List.of(in, dir.resolve("ours").toString()));
        for (int i = 0; i < run.steps().size(); i += 2) {
            String step = run.steps().get(i);
            String command =
                    "sh " + Files.writeString(dir.resolve(step), run.steps().get(i + 1));
            hadoop.addAll(List.of("-" + step, command));
            ringsort.addAll(List.of("--" + step, command));
        }

        Process ours = new ProcessBuilder(ringsort).redirectErrorStream(true).start();
        assertThat(streaming(hadoop)).isZero();
        String said = new String(ours.getInputStream().readAllBytes(), UTF_8);

        assertThat(ours.waitFor()).as(said).isZero();
        assertThat(parts("ours")).isNotEmpty().doesNotContain("").isEqualTo(parts("theirs"));
    }

    private static String lines(String separator) {
        Random random = new Random(1);
        return Stream.generate(() -> String.join(
                        separator,
                        WORDS.get(random.nextInt(WORDS.size())),
                        NUMBERS.get(random.nextInt(NUMBERS.size())),
                        WORDS.get(random.nextInt(WORDS.size()))))
                .map(key -> key + (key.length() % 4 == 0 ? "" : separator + key.hashCode()) + "\n")
                .limit(2000)
                .collect(joining());
    }

    private int streaming(List<String> arguments) throws Exception {
        Configuration local = new Configuration();
        local.set("hadoop.tmp.dir", dir.resolve("hadoop").toString());
        local.set(
                "mapreduce.jobtracker.staging.root.dir", dir.resolve("staging").toString());
        local.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 20);
        local.setInt(Job.PROGRESS_MONITOR_POLL_INTERVAL_KEY, 20);
        local.setInt("mapreduce.task.io.sort.mb", 1);
        Tool job = Class.forName("org.apache.hadoop.streaming.StreamJob")
                .asSubclass(Tool.class)
                .getConstructor()
                .newInstance();
        return ToolRunner.run(local, job, arguments.toArray(String[]::new));
    }

    private List<String> parts(String output) throws IOException {
        List<String> contents = new ArrayList<>();
        try (Stream<Path> files = Files.list(dir.resolve(output))) {
            for (Path file : files.sorted().toList()) {
                if (file.getFileName().toString().startsWith("part-")) {
                    contents.add(Files.readString(file));
                }
            }
        }
        return contents;
    }
}
