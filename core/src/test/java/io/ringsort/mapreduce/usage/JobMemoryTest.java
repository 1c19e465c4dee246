package io.ringsort.mapreduce.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.SortPool;
import io.ringsort.buffer.internal.config.MachineMemory;
import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.internal.local.LocalJob;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobMemoryTest extends JobFixture {
    private static final List<String> WORDS = randomWords(13, 60_000, 5000);

    private Job.Mapped<Text, Long> inManySplits() throws IOException {
        return Job.reading(TextInput.of(InputFiles.of(write("in", text(WORDS))).maxSplitBytes(10_000)))
                .map(Codecs.TEXT, Codecs.LONG, TOKENS);
    }

    private void checkCounts() throws IOException {
        assertThat(lines("out").stream().sorted().toList())
                .isEqualTo(
                        WORDS.stream()
                                .collect(Collectors.groupingBy(word -> word, Collectors.counting()))
                                .entrySet()
                                .stream()
                                .map(count -> count.getKey() + "\t" + count.getValue())
                                .sorted()
                                .toList());
    }

    @ParameterizedTest
    @CsvSource({"none, 4", "fold, 4", "reducer, 4", "reducer, 1"})
    void jobThatFitsNeverTouchesTheDiskHoweverManyMappersItHas(String combiner, int threads) throws IOException {
        Reducer<Text, Long, Text, Long> sum = Reducer.folding(Long::sum);
        Job.Mapped<Text, Long> words = switch (combiner) {
            case "fold" -> inManySplits().combine(Long::sum);
            case "reducer" -> inManySplits().combine(sum);
            default -> inManySplits();
        };

        JobResult result = LocalRunner.run(words.reduce(sum)
                .reducers(3)
                .writing(out())
                .settings(settings().sortMb(16).threads(threads)));

        checkCounts();
        assertThat(result.statistics().orElseThrow().peakDiskBytes()).isZero();
        assertThat(result.counters().get(StandardCounter.COMBINE_INPUT_RECORDS) > 0)
                .isEqualTo(!combiner.equals("none"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void combinerGetsCountedRepeatsBackInTheirOrder(int threads) throws IOException {
        Random random = new Random(threads);
        List<String> words = Stream.generate(() -> "k" + random.nextInt(1 + random.nextInt(500)))
                .limit(1_000_000)
                .toList();
        Job job = Job.reading(
                        TextInput.of(InputFiles.of(write("in", text(words))).whole()))
                .map(Codecs.TEXT, Codecs.INT, (at, line, out) -> out.emit(line, (int) (at / 700_000)))
                .combine(Reducer.<Text, Integer>identity())
                .reduce((word, values, out) ->
                        out.emit(word, values.stream().reduce(1, (hash, next) -> 31 * hash + next)))
                .writing(out());

        JobResult result = LocalRunner.run(job.settings(settings().sortMb(8).threads(threads)));

        Map<String, Integer> expected = new TreeMap<>();
        long offset = 0;
        for (String word : words) {
            expected.put(word, 31 * expected.getOrDefault(word, 1) + (int) (offset / 700_000));
            offset += word.length() + 1;
        }
        assertThat(lines("out"))
                .isEqualTo(expected.entrySet().stream()
                        .map(each -> each.getKey() + "\t" + each.getValue())
                        .toList());
        assertThat(result.statistics().orElseThrow().spills()).isPositive();
    }

    @Test
    void buffersComeFromTheUsersPool() throws IOException {
        JobResult result = LocalRunner.run(inManySplits()
                .reduce(Reducer.folding(Long::sum))
                .writing(out())
                .settings(settings().sortMb(100).threads(4).pool(SortPool.of(1, 4))));

        checkCounts();
        assertThat(result.statistics().orElseThrow().peakNativeBytes()).isLessThan(2 << 20);
    }

    @Test
    void buffersThatTheMachineCannotAllHoldShareWhatItHas() throws IOException {
        int machineMb = Math.toIntExact(MachineMemory.bytes() >> 20);
        Job job = inManySplits()
                .reduce(Reducer.folding(Long::sum))
                .writing(out())
                .settings(settings().sortMb(machineMb / 2).threads(16));

        LocalJob running = LocalJob.submit(job, FileStore.local(), new Listener() {});
        running.await();

        checkCounts();
        assertThat(running.settings().pool().mebibytes()).isLessThan(machineMb);
    }

    @Test
    void failureNamesTheLineInAnySplit() throws IOException {
        List<String> lines = new ArrayList<>(Collections.nCopies(5000, "1\r"));
        lines.set(4320, "x\ty\u001b" + "z".repeat(100));
        Job job = Job.reading(
                        TextInput.of(InputFiles.of(write("in", text(lines))).maxSplitBytes(1000)))
                .map(Codecs.INT, Codecs.LONG, (at, line, out) -> out.emit(Integer.valueOf(line.toString()), at))
                .writing(out());

        assertThatThrownBy(() -> run(job)).hasMessageContaining("(line 4321, 'x\\ty?" + "z".repeat(56) + "...')");
    }
}
