package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.ChildJvm;
import io.ringsort.buffer.testing.Jdk;
import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On JDK 22 and later, no door needs {@code sun.misc.Unsafe}, and the JVM has nothing to warn of. */
class WithoutUnsafeTest {
    @ParameterizedTest
    @ValueSource(strings = {"--sun-misc-unsafe-memory-access=deny", "-Dno.flag"})
    void sorterAndJobRunInSilence(String flag, @TempDir Path dir) throws Exception {
        assertThat(ChildJvm.with(flag).on(Jdk.of(25)).run(BothDoors.class, dir))
                .isEqualTo("sorted 200000, counted 1000\n");
    }

    static final class BothDoors {
        public static void main(String[] arguments) throws IOException {
            Path dir = Path.of(arguments[0]);
            SortSettings settings =
                    SortSettings.defaults().sortMb(2).threads(2).compress(true).tempDirs(dir);
            try (KeySorter<String> sorter =
                    Sorter.of(Codecs.STRING).settings(settings).open()) {
                IntStream.range(0, 200_000).forEach(n -> sorter.add("word" + n * 7 % 1000));
                sorter.sorted().saveTo(dir.resolve("saved"));
            }
            List<String> words = RecordFile.open(dir.resolve("saved"), Codecs.STRING).stream()
                    .toList();
            LocalRunner.run(Job.reading(
                            TextInput.of(Files.write(dir.resolve("in"), words).toString()))
                    .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> out.emit(line, 1L))
                    .reduce(Reducer.folding(Long::sum))
                    .writing(TextOutput.to(dir.resolve("out").toString()))
                    .settings(settings));
            boolean inOrder = words.equals(words.stream().sorted().toList());
            System.out.println((inOrder ? "sorted " : "unsorted ") + words.size() + ", counted "
                    + Files.readAllLines(dir.resolve("out/part-r-00000")).size());
        }
    }
}
