package io.ringsort.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.ringsort.RecordFile;
import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.DividedOutput;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobHandle;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobExamplesTest {
    @TempDir
    Path dir;

    private String write(String name, String text) throws IOException {
        return Files.writeString(dir.resolve(name), text).toString();
    }

    private List<String> lines(String directory) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(dir.resolve(directory))) {
            for (Path file : files.filter(path -> path.toString().contains("part-"))
                    .sorted()
                    .toList()) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }

    @Test
    void countsWords() throws IOException {
        WordCount.main(new String[] {write("in", "\ufeffto be\r\nor not to be"), dir + "/out"});

        assertThat(lines("out")).containsExactly("be\t2", "not\t1", "or\t1", "to\t2");
    }

    @Test
    void ranksWordsInAChain() throws IOException {
        String books = write("in", "c b c a c b " + "d ".repeat(10));
        String counts = dir + "/counts";
        String top = dir + "/top";

        List<JobResult> results = LocalRunner.run(new TopWords(), books, counts, top);

        assertThat(results).extracting(JobResult::name).containsExactly("count", "rank");
        assertThat(lines("top")).containsExactly("10\td", "3\tc", "2\tb", "1\ta");
    }

    @Test
    void ranksPagesAsALoopDoes() throws IOException {
        int[][] links = {{1, 2}, {2}, {0, 3}, {}};
        double[] ranks = {1, 1, 1, 0};
        for (int round = 0; round < 3; round++) {
            double[] next = {0.15, 0.15, 0.15, 0.15};
            for (int page = 0; page < links.length; page++) {
                for (int target : links[page]) {
                    next[target] += 0.85 * ranks[page] / links[page].length;
                }
            }
            ranks = next;
        }

        LocalRunner.run(new PageRank(), write("in", "0 1\n0 2\n1 2\n2 0\n2 3\n"), dir + "/ranks");

        var pages =
                RecordFile.open(dir.resolve("ranks/part-r-00000"), Codecs.STRING, Codecs.ofRecord(PageRank.Page.class));
        assertThat(pages.stream().mapToDouble(page -> page.getValue().rank()).toArray())
                .containsExactly(ranks, within(1e-12));
        assertThat(dir.toFile().list()).containsExactlyInAnyOrder("in", "ranks");
    }

    @Test
    void namesOutputsByTheData() throws IOException {
        String sales = write("in", "2026-01-31,tea\n2026-02-01,jam\n2026-01-31,rye\n");
        String output = dir + "/out";

        Job job = Job.reading(TextInput.of(sales).asKeyValues(","))
                .map(Codecs.TEXT, Codecs.TEXT, (day, item, out) -> out.emit(day, item))
                .reduce(Reducer.identity())
                .writing(DividedOutput.of(TextOutput.to(output), (day, item) -> "day=" + day));
        LocalRunner.run(job);

        assertThat(lines("out/day=2026-01-31")).containsExactly("2026-01-31\ttea", "2026-01-31\trye");
    }

    @Test
    void findsTheLatestVisits() throws IOException {
        LocalRunner.run(new LatestVisits(), write("in", "a 5\nb 1\na 30\na 2\na 9\n"), dir + "/out");

        assertThat(lines("out")).containsExactly("a\t[30, 9, 5]", "b\t[1]");
    }

    @Test
    void joinsInBothWays() throws IOException {
        String orders = write("orders", "2,tea\n1,jam\n9,oil\n2,rye\n");
        String customers = write("customers", "1,Ada\n2,Bo\n3,Cy\n");

        LocalRunner.run(OrderJoins.inReducers(orders, customers, dir + "/reduced"));
        Job job = OrderJoins.inMappers(orders, customers, dir + "/mapped");

        JobHandle handle =
                LocalRunner.submit(job.settings(SortSettings.defaults().threads(4)));
        double mapped = handle.mapProgress(); // from 0 to 1; handle.cancel() would stop it
        JobResult result = handle.await();
        long unknown = result.counters().get("orders", "unknown customer");
        long read = result.counters().get(StandardCounter.MAP_INPUT_RECORDS);

        assertThat(lines("reduced")).containsExactly("Ada\tjam", "Bo\ttea", "Bo\trye");
        assertThat(lines("mapped")).containsExactly("Bo\ttea", "Ada\tjam", "Bo\trye");
        assertThat(dir.resolve("mapped/unknown-m-00000")).hasContent("9\toil");
        assertThat(mapped).isBetween(0.0, 1.0);
        assertThat(List.of(unknown, read)).containsExactly(1L, 4L);
    }

    @Test
    void readsManyFilesIntoAFormatOfItsOwn() throws IOException {
        Path logs = dir.resolve("logs");
        Files.createDirectories(logs.resolve("2025/01"));
        write("logs/2025/01/a", "hi");

        InputFiles files =
                InputFiles.of(logs + "/202[45]").recursive().combined().maxSplitBytes(128 << 20);
        TextInput input = TextInput.of(files).maxLength(10_000);
        LocalRunner.run(Job.reading(input)
                .map(Codecs.STRING, Codecs.LONG, (offset, line, out) -> out.emit(line.toString(), 7L))
                .writing(new BinaryOutput(dir + "/out")));

        assertThat(dir.resolve("out/part-m-00000.bin"))
                .hasBinaryContent(new byte[] {0, 2, 'h', 'i', 0, 0, 0, 0, 0, 0, 0, 7});
    }
}
