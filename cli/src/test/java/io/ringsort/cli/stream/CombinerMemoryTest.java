package io.ringsort.cli.stream;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.SortPool;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.config.MachineMemory;
import io.ringsort.cli.Workspace;
import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import io.ringsort.mapreduce.internal.local.JobMemory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CombinerMemoryTest {
    @TempDir
    Path dir;

    /** A buffer takes up to 16 MiB beside its ring, so a thread needs 32 MiB alone, and 64 with a combiner. */
    @Test
    void jobThatFitsOnlyWithoutItsCombinersGetsAPool() {
        long machineMb = MachineMemory.bytes() >> 20;
        long allowedMb = (machineMb - (Runtime.getRuntime().maxMemory() >> 20)) * 2 / 3;

        assertThat(settingsFor(allowedMb / 64).pool()).isEmpty();
        assertThat(settingsFor(allowedMb / 48).pool())
                .hasValueSatisfying(pool -> assertThat(pool.mebibytes()).isEqualTo(allowedMb));
    }

    private static SortSettings settingsFor(long threads) {
        Properties properties = new Properties();
        properties.putAll(Map.of("sortmb", "16", "ringsort.threads", Long.toString(threads)));
        return JobMemory.fitWithTaskSort(StreamMapper.COMBINER_SORT_MB, properties);
    }

    @Test
    void combinersAndTheJobShareAPoolThatIsSmallerThanAnyOfThem() {
        Workspace work = new Workspace(dir);
        String lines = IntStream.range(0, 300_000)
                .mapToObj(n -> n * 7919L % 300_000 + "\tvalue\n")
                .collect(joining());
        work.write("in", lines);
        SortSettings settings = SortSettings.defaults().threads(3).pool(SortPool.of(2, 3));
        Program cat = new Program("step", "cat", Map.of(), Duration.ZERO, line -> {});
        StreamProperties properties = new StreamProperties(new Properties());

        LocalRunner.run(Job.reading(TextInput.of(InputFiles.of(dir + "/in").maxSplitBytes(1 << 20)))
                .map(Codecs.TEXT, Codecs.TEXT, () -> new StreamMapper(cat, cat, properties, settings))
                .reduce(Reducer.identity())
                .writing(TextOutput.to(dir + "/out"))
                .settings(settings));

        assertThat(work.read("out").lines().toList())
                .isEqualTo(lines.lines().sorted().toList());
    }
}
