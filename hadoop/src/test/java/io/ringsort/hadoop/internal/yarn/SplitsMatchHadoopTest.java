package io.ringsort.hadoop.internal.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.hadoop.Corpus;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.Split.Range;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same files and properties give the splits of Hadoop's own formats, on the local disk and through Hadoop's. */
class SplitsMatchHadoopTest {
    @TempDir
    Path directory;

    private final JobConf conf = new JobConf();

    private record Context(FileStore files, JobConf conf) implements JobContext {
        @Override
        public Optional<String> property(String name) {
            return Optional.ofNullable(conf.get(name));
        }
    }

    @Test
    void byBlockSizeWhenNothingIsSet() throws IOException {
        long block = 32L << 20;
        assertSameSplits(
                List.of(
                        Corpus.english(directory.resolve("english"), Integer.MAX_VALUE)
                                .toString(),
                        file("within-slop", block * 11 / 10),
                        file("past-slop", block * 11 / 10 + 1),
                        file("large", 200 * block + 5),
                        file("large.gz", 3 * block),
                        file("empty", 0)),
                false);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void atRandomSizesAndLimits(boolean combined) throws IOException {
        Random random = new Random(1);
        // An empty file has no host, so Hadoop combines it last. We leave it in its place.
        int shortest = combined ? 1 : 0;
        for (int round = 0; round < 60; round++) {
            int max = 10 * (1 + random.nextInt(100));
            conf.setLong(FileInputFormat.SPLIT_MAXSIZE, max);
            conf.setLong(FileInputFormat.SPLIT_MINSIZE, random.nextInt(3) == 0 ? random.nextInt(2 * max) : 0);
            List<String> files = new ArrayList<>();
            for (int i = random.nextInt(8); i >= 0; i--) {
                // On, just under and just over each tenth of the split size, where the formula turns.
                long length = Math.max(shortest, max / 10 * random.nextInt(45) + random.nextInt(3) - 1);
                files.add(file(round + "-" + i + (random.nextInt(8) == 0 ? ".gz" : ""), length));
            }
            assertSameSplits(files, combined);
        }
    }

    private void assertSameSplits(List<String> files, boolean combined) throws IOException {
        conf.setStrings(FileInputFormat.INPUT_DIR, files.toArray(String[]::new));
        FileInputFormat<?, ?> format = combined ? new CombineTextInputFormat() : new TextInputFormat();
        List<List<Range>> expected = format.getSplits(Job.getInstance(conf)).stream()
                .map(SplitsMatchHadoopTest::ranges)
                .toList();

        InputFiles input = combined ? InputFiles.of(files).combined() : InputFiles.of(files);
        for (FileStore store : List.of(FileStore.local(), new HadoopFileStore(conf))) {
            assertThat(input.splits(new Context(store, conf)).stream().map(Split::ranges))
                    .as("splits of at most %s", conf.get(FileInputFormat.SPLIT_MAXSIZE))
                    .containsExactlyElementsOf(expected);
        }
    }

    private static List<Range> ranges(InputSplit split) {
        if (split instanceof FileSplit one) {
            return List.of(new Range(one.getPath().toUri().getPath(), one.getStart(), one.getLength()));
        }
        CombineFileSplit many = (CombineFileSplit) split;
        return IntStream.range(0, many.getNumPaths())
                .mapToObj(i -> new Range(many.getPath(i).toUri().getPath(), many.getOffset(i), many.getLength(i)))
                .toList();
    }

    /** The file is sparse, so it takes no room. */
    private String file(String name, long length) throws IOException {
        try (RandomAccessFile file =
                new RandomAccessFile(directory.resolve(name).toFile(), "rw")) {
            file.setLength(length);
        }
        return directory.resolve(name).toString();
    }
}
