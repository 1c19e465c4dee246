package io.ringsort.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.examples.terasort.TeraGen;
import org.apache.hadoop.examples.terasort.TeraSort;
import org.apache.hadoop.examples.terasort.TeraValidate;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command's bundled jobs, judged by Hadoop's examples on its stock buffer. */
class HadoopExamplesIT {
    private static final Path COMMAND = Path.of("../cli/target/lib/ringsort-cli.jar");
    private static final String ROWS = "50000";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void wordCountWritesHadoopsPartFiles(int reducers) throws Exception {
        int bytes = reducers == 1 ? 2 << 20 : Corpus.sampled(40 << 20); // the whole dictionary has 38 MiB
        Corpus.english(directory.resolve("text/english"), bytes);
        Corpus.words(directory.resolve("text/mixed"), 20_000);
        Files.writeString(directory.resolve("text/notepad"), "\ufeffsaved\r\n\r\nwith\u00a0a\u000bBOM\rand no newline");
        Configuration conf = HadoopJobs.local(directory);
        conf.set(FileInputFormat.INPUT_DIR, path("text"));
        conf.setInt(FileInputFormat.SPLIT_MAXSIZE, bytes / 2);
        conf.set(FileOutputFormat.OUTDIR, path("hadoop's"));
        Job job = HadoopJobs.wordCount(conf);
        job.setNumReduceTasks(reducers);
        assertThat(job.waitForCompletion(false)).isTrue();

        ringsort("wordcount", "--reducers", Integer.toString(reducers), path("text"), path("ours"));

        assertSameParts("ours", "hadoop's", reducers);
    }

    @Test
    void eachSideAcceptsTheOthersTeraFiles() throws Exception {
        hadoop(new TeraGen(), ROWS, path("their-rows"));
        String checksum = ringsort("teragen", ROWS, path("our-rows"));
        assertThat(checksum).matches("checksum\t[0-9a-f]{10,}\n");
        assertThat(joinedParts("our-rows").equals(joinedParts("their-rows")))
                .as("the rows are the same")
                .isTrue();

        ringsort("-Dsortmb=1", "terasort", "--reducers", "3", path("their-rows"), path("our-sort"));
        hadoop(new TeraValidate(), path("our-sort"), path("verdict"));
        assertThat(Corpus.parts(directory.resolve("verdict")).values()).containsExactly(checksum);

        hadoop(new TeraSort(), path("our-rows"), path("their-sort"));
        assertThat(ringsort("teravalidate", path("their-sort"))).isEqualTo(checksum);
    }

    private void assertSameParts(String ours, String hadoops, int count) throws IOException {
        Map<String, String> expected = Corpus.parts(directory.resolve(hadoops));
        assertThat(expected.values()).hasSize(count).doesNotContain("");
        assertThat(Corpus.parts(directory.resolve(ours)).equals(expected))
                .as("the part files are the same")
                .isTrue();
    }

    private String joinedParts(String name) throws IOException {
        return String.join("", Corpus.parts(directory.resolve(name)).values());
    }

    private void hadoop(Tool tool, String... arguments) throws Exception {
        assertThat(ToolRunner.run(HadoopJobs.local(directory), tool, arguments)).isZero();
    }

    private String ringsort(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                COMMAND.toString()));
        command.addAll(List.of(arguments));
        Path out = directory.resolve("out.txt");
        Path err = directory.resolve("err.txt");
        Process process = new ProcessBuilder(command)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.waitFor()).as(Files.readString(err)).isZero();
        } finally {
            process.destroyForcibly();
        }
        return Files.readString(out);
    }

    private String path(String name) {
        return directory.resolve(name).toString();
    }
}
