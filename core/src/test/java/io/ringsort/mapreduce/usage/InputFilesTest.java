package io.ringsort.mapreduce.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.SettingException;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.JobException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputFilesTest {
    private final MemoryStore store = new MemoryStore();
    private final Map<String, String> properties = new HashMap<>();

    private List<String> splits(InputFiles files) throws IOException {
        return files.splits(store.context(properties)).stream()
                .map(split -> split.ranges().stream()
                        .map(range -> range.file() + ":" + range.start() + "+" + range.length())
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    private List<String> files(InputFiles files) throws IOException {
        return splits(files).stream()
                .map(split -> split.substring(0, split.indexOf(':')))
                .toList();
    }

    @Test
    void theLastSplitMayBeATenthLarger() throws IOException {
        store.put("a", new byte[210])
                .put("b", new byte[211])
                .put("c", new byte[0])
                .put("d.gz", new byte[500]);

        assertThat(splits(InputFiles.of("a", "b", "c", "d.gz").maxSplitBytes(100)))
                .containsExactly("a:0+100", "a:100+110", "b:0+100", "b:100+100", "b:200+11", "c:0+0", "d.gz:0+500");
    }

    @Test
    void theMinimumWinsOverTheMaximumAndCodeOverProperties() throws IOException {
        store.put("a", new byte[300]);
        properties.put("mapred.max.split.size", "100");

        assertThat(splits(InputFiles.of("a"))).hasSize(3);
        assertThat(splits(InputFiles.of("a").maxSplitBytes(50))).hasSize(6);
        assertThat(splits(InputFiles.of("a").minSplitBytes(200))).containsExactly("a:0+200", "a:200+100");
        assertThat(splits(InputFiles.of("a").whole())).containsExactly("a:0+300");
    }

    @Test
    void aBadPropertyIsRefusedByName() {
        store.put("a", new byte[300]);
        properties.put("mapred.max.split.size", "64m");
        assertThatThrownBy(() -> splits(InputFiles.of("a")))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll("mapred.max.split.size=64m", "at least 1");

        properties.put("mapred.max.split.size", "65");
        properties.put("mapreduce.input.fileinputformat.split.maxsize", "64");
        assertThatThrownBy(() -> splits(InputFiles.of("a"))).hasMessageContaining("two names of one setting");
    }

    @Test
    void refusesASplitSizeThatWouldFillTheHeapWithSplits() {
        store.put("a", new byte[11_000_000]);

        assertThatThrownBy(() -> splits(InputFiles.of("a").maxSplitBytes(1))).hasMessageContaining("raise it");
    }

    @Test
    void combinesFilesUntilASplitReachesTheMaximum() throws IOException {
        store.put("in/a", new byte[40])
                .put("in/b", new byte[70])
                .put("in/c", new byte[251])
                .put("in/d", new byte[5]);

        assertThat(splits(InputFiles.of("in").combined().maxSplitBytes(100)))
                .containsExactly("in/a:0+40 in/b:0+70", "in/c:0+100", "in/c:100+75 in/c:175+76", "in/d:0+5");
        assertThat(splits(InputFiles.of("in").combined())).containsExactly("in/a:0+40 in/b:0+70 in/c:0+251 in/d:0+5");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "*/a.txt | 2024/a.txt 2025/a.txt",
                "2025 | 2025/a.txt 2025/b.log 2025/x[1].txt 2025/文+.txt",
                "202?/*.log | 2025/b.log",
                "202[0-4]/* | 2024/a.txt",
                "202[!4]/[ab].* | 2025/a.txt 2025/b.log",
                "{2025/b,2024/{a,z}}.* | 2025/b.log 2024/a.txt",
                "2025/{a,[a]}.txt | 2025/a.txt",
                "2025/x[1].txt | 2025/x[1].txt",
                "2025/x\\[?].txt | 2025/x[1].txt",
                "2025/文+* | 2025/文+.txt"
            })
    void expandsGlobsAndSkipsHiddenNames(String glob, String expected) throws IOException {
        Stream.of(
                        "2024/a.txt",
                        "2025/a.txt",
                        "2025/b.log",
                        "2025/x[1].txt",
                        "2025/文+.txt",
                        "2025/_SUCCESS",
                        "2025/.a.crc",
                        "_tmp/a.txt")
                .forEach(file -> store.put(file, ""));

        assertThat(files(InputFiles.of(glob))).containsExactly(expected.split(" "));
    }

    @Test
    void entersDirectoriesOnlyIfAsked() throws IOException {
        store.put("in/a", "").put("in/sub/b", "").put("in/_logs/c", "").put("in/z", "");

        assertThatThrownBy(() -> files(InputFiles.of("in"))).hasMessageContainingAll("in/sub", "recursively");
        assertThat(files(InputFiles.of("in").recursive())).containsExactly("in/a", "in/sub/b", "in/z");
    }

    @Test
    void namesEveryPathThatMatchesNothing() {
        store.put("here", "").put("_hidden", "");

        assertThatThrownBy(() -> files(InputFiles.of("gone", "here", "*.csv", "_hidden")))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll(
                        "gone does not exist", "*.csv matches no files", "_hidden", "start with _ or .");
    }
}
