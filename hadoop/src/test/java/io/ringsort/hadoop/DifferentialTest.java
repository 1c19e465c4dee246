package io.ringsort.hadoop;

import static io.ringsort.hadoop.Corpus.sampled;
import static org.apache.hadoop.mapreduce.TaskCounter.COMBINE_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.COMBINE_OUTPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_BYTES;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.SPILLED_RECORDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.hadoop.MapAttempt.Row;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CodecPool;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same records go through the stock buffer and ours, and Hadoop's own readers read both outputs. */
@ExtendWith(LeakCheck.class)
class DifferentialTest {
    @TempDir
    Path directory;

    private MapAttempt stock;
    private MapAttempt ours;
    private int runs;
    private Random threadCounts;

    @BeforeEach
    void seedByName(TestInfo test) {
        threadCounts = new Random((test.getTestMethod().orElseThrow().getName() + test.getDisplayName()).hashCode());
    }

    @FunctionalInterface
    private interface Mapper {
        void map(Random random, MapOutputCollector<Object, Object> out) throws Exception;
    }

    @ParameterizedTest
    @EnumSource
    void keysComeInHadoopsOrderAndEqualKeysInArrivalOrder(KeyKind kind) throws Exception {
        JobConf job = kind.job(BytesWritable.class);
        job.setInt(MRJobConfig.IO_SORT_FACTOR, 3);
        job.setFloat(MRJobConfig.MAP_SORT_SPILL_PERCENT, Corpus.sampledSpillPercent());
        try (TaskLog log = new TaskLog()) {
            for (int records : new int[] {sampled(2000), sampled(20_000)}) {
                run(job, numbered(kind, records, 400));
                assertSameRecords();
            }
            assertThat(log.lines()).anyMatch(line -> line.matches("Ringsort takes the " + kind.path.pattern + ".*"));
            assertThat(log.spills()).first().isEqualTo(0);
            assertThat(log.spills().get(1)).isGreaterThan(3);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXT", "VLONG", "RAW_COMPARATOR"})
    void agreesAtEveryNumberOfSpills(KeyKind kind) throws Exception {
        try (TaskLog log = new TaskLog()) {
            for (int records : new int[] {0, 1, 300, 600, 900, 1200, 1500, 1800, 2100, 2400, 14_000}) {
                run(kind.job(BytesWritable.class), numbered(kind, records, 2000));
                assertSameRecords();
                assertThat(ours.counter(SPILLED_RECORDS)).isGreaterThanOrEqualTo(records);
            }
            assertThat(log.spills()).contains(0, 1, 2).anyMatch(spills -> spills > 10);
        }
    }

    /** Hadoop pools its codecs whatever their buffers' size, so the small ones used here would corrupt a later test's files. */
    @AfterAll
    static void emptyThePoolOfSnappyCodecs() {
        SnappyCodec snappy = new SnappyCodec();
        snappy.setConf(new JobConf());
        for (int i = 0; i < 16; i++) {
            CodecPool.getCompressor(snappy);
            CodecPool.getDecompressor(snappy);
        }
    }

    static Stream<Arguments> codecs() {
        return Stream.of(null, DefaultCodec.class, GzipCodec.class, BZip2Codec.class, Lz4Codec.class, SnappyCodec.class)
                .flatMap(codec -> Stream.of(Arguments.of(codec, false), Arguments.of(codec, true)));
    }

    @ParameterizedTest
    @MethodSource("codecs")
    void agreesUnderEveryCodecWithAndWithoutEncryption(Class<? extends CompressionCodec> codec, boolean encrypted)
            throws Exception {
        JobConf job = KeyKind.TEXT.job(BytesWritable.class);
        job.setNumReduceTasks(5); // two stay empty
        job.setFloat(MRJobConfig.MAP_SORT_SPILL_PERCENT, Corpus.sampledSpillPercent());
        job.setInt("io.compression.codec.snappy.buffersize", 4096); // smaller than one of our blocks
        if (codec != null) {
            job.setMapOutputCompressorClass(codec);
        }
        if (encrypted) {
            MapAttempt.encrypt(job);
        }
        for (int records : new int[] {0, sampled(8000)}) {
            run(job, numbered(KeyKind.TEXT, records, 300));
            assertSameRecords();
        }
    }

    @ParameterizedTest
    @CsvSource({"TEXT, false", "TEXT, true", "COMPARATOR_SUBCLASS, false"})
    void recordsLargerThanTheBufferKeepTheirPlace(KeyKind kind, boolean compressed) throws Exception {
        JobConf job = kind.job(BytesWritable.class);
        if (compressed) {
            job.setMapOutputCompressorClass(Lz4Codec.class);
        }
        run(job, (random, out) -> {
            for (int i = 0; i <= 3000; i++) {
                boolean hugeKey = i == 1500;
                Object key = hugeKey ? new Text(new byte[(1 << 20) + 1]) : kind.keys.apply(random);
                out.collect(key, value(i, !hugeKey && i % 1000 == 0 ? 3 << 20 : 8), i % 3);
            }
        });
        assertThat(ours.output()).isEqualTo(stockInArrivalOrder());
        assertSameCounters(MAP_OUTPUT_RECORDS);
    }

    @Test
    void thousandsOfPartitionsMostOfThemEmpty() throws Exception {
        JobConf job = KeyKind.INT.job(BytesWritable.class);
        job.setNumReduceTasks(2000);
        run(job, (random, out) -> {
            for (int i = 0; i < 10_000; i++) {
                out.collect(KeyKind.INT.keys.apply(random), value(i, 150), 7 + 13 * random.nextInt(150));
            }
        });
        assertSameRecords();
    }

    static Stream<Arguments> sums() {
        return Stream.of(Combiners.OldSum.class, Combiners.NewSum.class)
                .flatMap(combiner -> Stream.of(
                                KeyKind.TEXT,
                                KeyKind.DOUBLE,
                                KeyKind.VLONG,
                                KeyKind.NULL,
                                KeyKind.KEY_FIELDS,
                                KeyKind.COMPARE_TO,
                                KeyKind.REGISTERED_WITH_STATE)
                        .map(kind -> Arguments.of(combiner, kind)));
    }

    @ParameterizedTest
    @MethodSource("sums")
    void aSummingCombinerLeavesEachKeyOnce(Class<?> combiner, KeyKind kind) throws Exception {
        JobConf job = Combiners.set(kind.job(LongWritable.class), combiner);
        run(job, counts(kind, 5000));
        assertThat(ours.output()).isEqualTo(stock.output());
        assertSameCounters(COMBINE_INPUT_RECORDS, COMBINE_OUTPUT_RECORDS, SPILLED_RECORDS);

        job.setInt(MRJobConfig.MAP_COMBINE_MIN_SPILLS, 1);
        job.setFloat(MRJobConfig.MAP_SORT_SPILL_PERCENT, Corpus.sampledSpillPercent());
        run(job, counts(kind, sampled(100_000)));
        assertThat(ours.output()).isEqualTo(stock.output());
        assertSameCounters(MAP_OUTPUT_RECORDS, MAP_OUTPUT_BYTES, MAP_OUTPUT_MATERIALIZED_BYTES);
        assertThat(ours.counter(COMBINE_INPUT_RECORDS) - ours.counter(COMBINE_OUTPUT_RECORDS))
                .isEqualTo(stock.counter(COMBINE_INPUT_RECORDS) - stock.counter(COMBINE_OUTPUT_RECORDS));
    }

    @Test
    void belowMinSpillsTheMergeDoesNotCombine() throws Exception {
        JobConf job = Combiners.set(KeyKind.LONG.job(LongWritable.class), Combiners.OldSum.class);
        job.setInt(MRJobConfig.MAP_COMBINE_MIN_SPILLS, 1000);
        run(job, counts(KeyKind.LONG, 100_000));

        assertSameCounters(COMBINE_INPUT_RECORDS);
        for (int partition = 0; partition < 3; partition++) {
            List<Row> rows = ours.output().get(partition);
            assertThat(rows)
                    .isSortedAccordingTo(byKey())
                    .hasSizeGreaterThan(totals(rows).size());
            assertThat(totals(rows)).isEqualTo(totals(stock.output().get(partition)));
        }
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                Combiners.OldOnePerKey.class,
                Combiners.OldEmitsNothing.class,
                Combiners.OldDoubles.class,
                Combiners.OldLowerCases.class,
                Combiners.OldCountsGroupsUntilClosed.class,
                Combiners.NewMarksItsKey.class,
                Combiners.NewSumOnSecondReading.class
            })
    void unusualCombinersDoAsTheyDoInTheStockBuffer(Class<?> combiner) throws Exception {
        JobConf job = Combiners.set(KeyKind.TEXT.job(LongWritable.class), combiner);
        run(job, (random, out) -> {
            for (int i = 0; i < 3000; i++) {
                Text key = new Text(List.of("B", "a", "b").get(random.nextInt(3)) + random.nextInt(20));
                out.collect(key, new LongWritable(i), 2 * random.nextInt(2));
            }
        });
        assertThat(ours.output()).isEqualTo(stock.output());
        assertSameCounters(COMBINE_INPUT_RECORDS, COMBINE_OUTPUT_RECORDS, SPILLED_RECORDS);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 5, 8, 13, 21, Integer.MAX_VALUE})
    void aNewApiCombinerMayStepAndMarkAnywhere(int stepsBeforeMarks) throws Exception {
        JobConf job = Combiners.set(KeyKind.TEXT.job(LongWritable.class), Combiners.NewWanders.class);
        job.setInt("steps.before.marks", stepsBeforeMarks);
        run(job, (random, out) -> {
            for (int i = 0; i < 150; i++) {
                int key = random.nextInt(15); // also the value, since the stock buffer orders equal keys at will
                out.collect(new Text("k" + key), new LongWritable(1 + key), random.nextInt(3));
            }
        });
        assertThat(ours.output()).isEqualTo(stock.output());
        assertSameCounters(COMBINE_INPUT_RECORDS, COMBINE_OUTPUT_RECORDS);
    }

    @ParameterizedTest
    @ValueSource(classes = {Combiners.OldSum.class, Combiners.NewSum.class})
    void spillsThatASecondThreadGathersCombineAlike(Class<?> combiner) throws Exception {
        JobConf job = Combiners.set(KeyKind.TEXT.job(LongWritable.class), combiner);
        job.setInt(MRJobConfig.IO_SORT_MB, 8);
        job.setInt(MRJobConfig.MAP_COMBINE_MIN_SPILLS, 1);
        job.setInt("ringsort.threads", 2);
        run(job, counts(KeyKind.TEXT, 400_000));
        assertThat(ours.output()).isEqualTo(stock.output());
    }

    @Test
    void aCombinerThatChangesKeysLosesNothingOverManySpills() throws Exception {
        JobConf job = Combiners.set(KeyKind.TEXT.job(LongWritable.class), Combiners.OldLowerCases.class);
        job.setInt(MRJobConfig.IO_SORT_FACTOR, 2);
        run(job, (random, out) -> {
            for (int i = 0; i < 150_000; i++) {
                out.collect(
                        new Text((random.nextBoolean() ? "B" : "a") + random.nextInt(50_000)), new LongWritable(i), 0);
            }
        });
        assertThat(totals(ours.output().get(0))).isEqualTo(totals(stock.output().get(0)));
    }

    @ParameterizedTest
    @ValueSource(classes = {Combiners.OldSum.class, Combiners.NewSum.class})
    void combinersGroupByTheirOwnComparatorAndNeverByTheReducers(Class<?> combiner) throws Exception {
        JobConf job = Combiners.set(KeyKind.COMPARE_TO.job(LongWritable.class), combiner);
        job.setOutputValueGroupingComparator(UserKeys.ByGroup.class);
        run(job, counts(KeyKind.COMPARE_TO, 5000));
        assertThat(ours.output()).isEqualTo(stock.output());
        assertThat(ours.counter(COMBINE_OUTPUT_RECORDS)).isGreaterThan(3 * 200);

        job.setCombinerKeyGroupingComparator(UserKeys.ByGroup.class);
        run(job, counts(KeyKind.COMPARE_TO, 5000));
        assertThat(ours.output()).isEqualTo(stock.output());
        assertThat(ours.counter(COMBINE_OUTPUT_RECORDS)).isLessThanOrEqualTo(3 * 200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"022", "077", "002"})
    void filesGetTheStockBuffersPermissions(String umask) throws Exception {
        JobConf job = KeyKind.INT.job(BytesWritable.class);
        job.set("fs.permissions.umask-mode", umask);
        run(job, numbered(KeyKind.INT, 10, 8));
        for (Path file : ours.files()) {
            assertThat(Files.getPosixFilePermissions(file))
                    .isEqualTo(Files.getPosixFilePermissions(stock.outputFile()));
        }
    }

    /** Each value starts with its record's number. */
    private static Mapper numbered(KeyKind kind, int records, int maxValueBytes) {
        return (random, out) -> {
            for (int i = 0; i < records; i++) {
                out.collect(kind.keys.apply(random), value(i, 4 + random.nextInt(maxValueBytes)), random.nextInt(3));
            }
        };
    }

    private static Mapper counts(KeyKind kind, int records) {
        return (random, out) -> {
            for (int i = 0; i < records; i++) {
                out.collect(kind.keys.apply(random), new LongWritable(random.nextInt(1000)), random.nextInt(3));
            }
        };
    }

    private static BytesWritable value(int number, int size) {
        return new BytesWritable(ByteBuffer.allocate(size).putInt(number).array());
    }

    private void run(JobConf job, Mapper mapper) throws Exception {
        int seed = ++runs;
        stock = new MapAttempt(job, directory.resolve("stock" + seed));
        ours = new MapAttempt(job, directory.resolve("ours" + seed));
        // From 1 to 32, and as often few as many.
        ours.job.setIfUnset(
                "ringsort.threads", Integer.toString(1 + threadCounts.nextInt(2 << threadCounts.nextInt(5))));
        for (boolean isStock : new boolean[] {true, false}) {
            MapOutputCollector<Object, Object> collector = isStock ? stock.stock() : ours.ringsort();
            try {
                mapper.map(new Random(seed), collector);
                collector.flush();
            } finally {
                collector.close();
            }
        }
        Path data = ours.outputFile();
        assertThat(ours.files())
                .filteredOn(file -> !file.toString().contains("backup_")) // what mark and reset leave is Hadoop's
                .containsExactly(data, data.resolveSibling("file.out.index"));
        assertThat(ours.counter(MAP_OUTPUT_MATERIALIZED_BYTES)).isEqualTo(Files.size(data));
        assertThat(ours.sortPhase.get()).isEqualTo(1);
    }

    private void assertSameRecords() throws IOException {
        assertThat(ours.output()).isEqualTo(stockInArrivalOrder());
        assertSameCounters(MAP_OUTPUT_RECORDS, MAP_OUTPUT_BYTES, COMBINE_INPUT_RECORDS, COMBINE_OUTPUT_RECORDS);
        if (!ours.job.getCompressMapOutput()) {
            assertSameCounters(MAP_OUTPUT_MATERIALIZED_BYTES);
        }
    }

    private void assertSameCounters(TaskCounter... names) {
        for (TaskCounter name : names) {
            assertThat(ours.counter(name)).as(name.name()).isEqualTo(stock.counter(name));
        }
    }

    /** The stock buffer leaves equal keys in any order, so put each group of them in the order of its records' numbers. */
    private List<List<Row>> stockInArrivalOrder() throws IOException {
        Comparator<Row> byKey = byKey();
        List<List<Row>> partitions = new ArrayList<>(stock.output());
        for (List<Row> rows : partitions) {
            for (int start = 0, end = 1; start < rows.size(); end++) {
                if (end == rows.size() || byKey.compare(rows.get(start), rows.get(end)) != 0) {
                    rows.subList(start, end)
                            .sort(Comparator.comparing(row -> row.value().substring(8, 16)));
                    start = end;
                }
            }
        }
        return partitions;
    }

    private Comparator<Row> byKey() {
        RawComparator<?> comparator = stock.job.getOutputKeyComparator();
        return Comparator.comparing(
                Row::keyBytes, (left, right) -> comparator.compare(left, 0, left.length, right, 0, right.length));
    }

    private static Map<String, Long> totals(List<Row> rows) {
        Map<String, Long> totals = new TreeMap<>();
        rows.forEach(row -> totals.merge(row.key(), Long.parseUnsignedLong(row.value(), 16), Long::sum));
        return totals;
    }
}
