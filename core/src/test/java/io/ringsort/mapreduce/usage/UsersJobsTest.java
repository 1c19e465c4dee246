package io.ringsort.mapreduce.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.CacheFile;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.MapContext;
import io.ringsort.mapreduce.Mapper;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs as users write them, from outside the package. */
class UsersJobsTest extends JobFixture {
    private record Traffic(long up, long down) {}

    private Job phoneJob(int reducers, AtomicInteger partitionerCalls) throws IOException {
        Codec<Traffic> codec = Codecs.of(
                Traffic.class,
                (traffic, out) -> {
                    out.writeLong(traffic.up());
                    out.writeLong(traffic.down());
                },
                in -> new Traffic(in.readLong(), in.readLong()));
        String log = write("log", "1391 1 2\n1361 3 4\n1501 5 6\n1371 7 8\n1381 9 10\n1361 10 20\n");
        return Job.reading(TextInput.of(log))
                .map(Codecs.STRING, codec, (offset, line, out) -> {
                    String[] columns = line.toString().split(" ");
                    out.emit(columns[0], new Traffic(Long.parseLong(columns[1]), Long.parseLong(columns[2])));
                })
                .partitioner((phone, traffic, count) -> {
                    partitionerCalls.incrementAndGet();
                    return phone.matches("13[6-9].*") ? phone.charAt(2) - '6' : 4;
                })
                .reduce((phone, traffic, out) -> out.emit(
                        phone,
                        traffic.stream().mapToLong(t -> t.up() + t.down()).sum()))
                .reducers(reducers)
                .writing(out());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 6})
    void thePhoneJobFillsAFileForEachPrefixAndLeavesSparesEmpty(int reducers) throws IOException {
        AtomicInteger calls = new AtomicInteger();

        run(phoneJob(reducers, calls));

        List<String> totals = List.of("1361\t37\n", "1371\t15\n", "1381\t19\n", "1391\t3\n", "1501\t11\n", "");
        assertThat(names("out")).hasSize(reducers + 1);
        for (int part = 0; part < reducers; part++) {
            assertThat(read("out/part-r-0000" + part))
                    .isEqualTo(reducers == 1 ? String.join("", totals) : totals.get(part));
        }
        assertThat(calls).hasValue(reducers == 1 ? 0 : 6);
    }

    @Test
    void thePhoneJobWithFourReducersNamesTheKeyThatHasNone() throws IOException {
        Job job = phoneJob(4, new AtomicInteger());

        assertThatThrownBy(() -> run(job))
                .hasMessageContainingAll(
                        "m-00000", "offset 18 of " + path("log"), "key '1501'", "partition 4", "4 reducers");
        assertThat(names("")).containsExactly("log");
    }

    @Test
    void aJoinOverCombinedSmallFilesTellsItsSidesByEachRecordsFile() throws IOException {
        List<String> expected = new ArrayList<>();
        for (int id = 0; id < 100; id++) {
            write("in/customer-" + id, id + ",name" + id);
            write("in/order-" + id, id / 2 + ",item" + id + "\n");
            expected.add("name" + id / 2 + "\titem" + id);
        }
        Job job = Job.reading(TextInput.of(InputFiles.of(path("in")).combined().maxSplitBytes(700))
                        .asKeyValues(","))
                .map(
                        Codecs.TEXT,
                        Codecs.STRING,
                        (id, rest, out) -> out.emit(id, (out.file().contains("/customer-") ? "c" : "o") + rest))
                .reduce((id, rows, out) -> {
                    Map<Boolean, List<String>> sides =
                            rows.stream().collect(Collectors.partitioningBy(row -> row.startsWith("c")));
                    sides.get(false)
                            .forEach(order -> out.emit(sides.get(true).get(0).substring(1), order.substring(1)));
                })
                .reducers(3)
                .writing(out());

        assertThat(run(job).counters().get(StandardCounter.TOTAL_LAUNCHED_MAPS)).isEqualTo(3);
        assertThat(lines("out")).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void eachInputHasItsOwnMapperAndKeepsItsPlace() throws IOException {
        run(Job.reading(TextInput.of(write("z", "k")))
                .map(Codecs.TEXT, Codecs.STRING, (offset, line, out) -> out.emit(line, "first"))
                .alsoReading(
                        TextInput.of(write("a", "k=second")).asKeyValues("="),
                        (key, value, out) -> out.emit(key, value.toString()))
                .reduce(Reducer.identity())
                .writing(out()));

        assertThat(lines("out")).containsExactly("k\tfirst", "k\tsecond");
    }

    private enum Seen {
        LINES
    }

    private static final class Summary implements Mapper<Long, Text, String, Integer> {
        private int lines = -1000;

        @Override
        public void setup(MapContext<String, Integer> out) {
            lines = 0;
        }

        @Override
        public void map(Long offset, Text line, MapContext<String, Integer> out) {
            lines++;
            out.counter(Seen.LINES).increment();
        }

        @Override
        public void cleanup(MapContext<String, Integer> out) {
            out.emit("from " + out.split().ranges().get(0).start(), lines);
        }
    }

    @Test
    void aMapperClassIsMadeSetUpAndCleanedUpForEachTask() throws IOException {
        InputFiles files = InputFiles.of(write("in", "a\nb\nc\nd\ne\n")).maxSplitBytes(5);

        JobResult result = run(Job.reading(TextInput.of(files))
                .map(Codecs.STRING, Codecs.INT, Summary::new)
                .writing(out()));

        assertThat(lines("out")).containsExactly("from 0\t3", "from 5\t2");
        assertThat(result.counters().get(Seen.LINES)).isEqualTo(5);
    }

    @Test
    void aCacheFileIsLoadedOnceForEachRun() throws IOException {
        AtomicInteger loads = new AtomicInteger();
        CacheFile<Set<Text>> known = CacheFile.ofLines(
                write("known", "\ufeffa\r\nc"),
                () -> {
                    loads.incrementAndGet();
                    return new HashSet<>();
                },
                (set, line) -> set.add(line.copy()));
        Job job = Job.reading(
                        TextInput.of(InputFiles.of(write("in", "a\nb\nc\n")).maxSplitBytes(1)))
                .map(
                        Codecs.TEXT,
                        Codecs.BOOLEAN,
                        (offset, line, out) -> out.emit(line, out.cached(known).contains(line)))
                .writing(out());
        assertThatThrownBy(() -> run(job)).hasMessageContaining("was not given to Job.caching");

        run(job.caching(known));

        assertThat(lines("out")).containsExactly("a\ttrue", "b\tfalse", "c\ttrue");
        assertThat(loads).hasValue(1);
    }

    @Test
    void namedOutputsAppearOnlyForTasksThatUseThem() throws IOException {
        NamedOutput<Long, Text> blank = NamedOutput.of("short", TextOutput::to);
        NamedOutput<Text, Long> rare =
                NamedOutput.of("rare", directory -> TextOutput.to(directory).separator(","));
        Job job = Job.reading(TextInput.of(write("one", "aa\naa\n"), write("two", "bb\nc\n")))
                .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> {
                    if (line.length() < 2) {
                        out.emit(blank, offset, line);
                    } else {
                        out.emit(line, 1L);
                    }
                })
                .combine(Long::sum)
                .reduce((word, counts, out) -> {
                    long count = counts.iterator().next();
                    if (count == 1) {
                        out.emit(rare, word, count);
                    } else {
                        out.emit(word, count);
                    }
                })
                .writing(out())
                .alsoWriting(blank);
        assertThatThrownBy(() -> run(job)).hasMessageContaining("rare was not given to Job.alsoWriting");

        run(job.alsoWriting(rare));

        assertThat(names("out"))
                .containsExactly(".named-outputs", "_SUCCESS", "part-r-00000", "rare-r-00000", "short-m-00001");
        assertThat(read("out/part-r-00000") + read("out/rare-r-00000") + read("out/short-m-00001"))
                .isEqualTo("aa\t2\nbb,1\n3\tc\n");
    }

    @Test
    void aJobRunsOnAStoreInMemory() {
        MemoryStore store = new MemoryStore().put("in/a", "b a").put("in/b", "b");

        LocalRunner.submit(
                        words("in")
                                .reduce(Reducer.folding(Long::sum))
                                .writing(TextOutput.to("deep/out/"))
                                .settings(settings()),
                        store)
                .await();

        assertThat(store.lines("deep/out")).containsExactly("a\t1", "b\t2");
        assertThat(store.paths()).noneMatch(path -> path.contains(".ringsort"));
    }

    @Test
    void aMissingInputOrAnExistingOutputIsRefusedAtSubmission() throws IOException {
        String in = write("in", "a");
        Job uncached = wordCount(in).caching(CacheFile.of(path("table"), InputStream::read));

        assertThatThrownBy(() -> LocalRunner.submit(wordCount(in, path("gone"))))
                .hasMessage("input " + path("gone") + " does not exist");
        assertThatThrownBy(() -> LocalRunner.submit(uncached))
                .hasMessage("cache file " + path("table") + " does not exist");
        Files.createDirectory(dir.resolve("out"));
        assertThatThrownBy(() -> LocalRunner.submit(wordCount(in)))
                .hasMessage("output " + path("out") + " already exists");
        assertThat(names("out")).isEmpty();
    }

    @Test
    void aChainIsRefusedWholeIfALaterOutputExists() throws IOException {
        String in = write("in", "a");
        write("taken/file", "mine");
        JobDefinition chain =
                arguments -> List.of(wordCount(in), words(path("out")).writing(TextOutput.to(path("taken"))));

        assertThatThrownBy(() -> LocalRunner.run(chain)).hasMessageContaining("taken already exists");
        assertThat(names("")).containsExactly("in", "taken");
    }

    @Test
    void aMapOnlyJobRefusesWhatOnlyAReducerCanUse() {
        assertThatThrownBy(() -> words("in").combine(Long::sum).writing(out()))
                .hasMessageContaining("Reducer.identity()");
    }
}
