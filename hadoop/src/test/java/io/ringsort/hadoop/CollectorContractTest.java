package io.ringsort.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.hadoop.MapAttempt.Row;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a map task, and the machine that it runs on, may expect of its collector. */
@ExtendWith(LeakCheck.class)
class CollectorContractTest {
    /** Enough records for several spills. */
    private static final int MANY = 150_000;

    @TempDir
    Path directory;

    private final JobConf job = MapAttempt.job(Text.class, LongWritable.class);

    @Test
    void wrongRecordsGetHadoopsOwnErrorsAndDoNoHarm() throws Exception {
        MapOutputCollector<Object, Object> stock = new MapAttempt(job, directory.resolve("stock")).stock();
        MapAttempt attempt = new MapAttempt(job, directory.resolve("ours"));
        MapOutputCollector<Object, Object> ours = attempt.ringsort();
        Text key = new Text("k");
        LongWritable value = new LongWritable(1);
        Object[][] records = {
            {new IntWritable(), value, 0},
            {new UserKeys.Name(), value, 0},
            {key, key, 0},
            {key, value, -1},
            {key, value, 3},
            {null, value, 0},
            {key, null, 0}
        };
        for (Object[] record : records) {
            Throwable expected = catchThrowable(() -> stock.collect(record[0], record[1], (int) record[2]));
            Throwable actual = catchThrowable(() -> ours.collect(record[0], record[1], (int) record[2]));
            assertThat(actual).hasSameClassAs(expected);
            if (expected instanceof IOException) {
                assertThat(actual).hasMessage(expected.getMessage());
            }
        }
        ours.collect(key, value, 2);
        stock.flush();
        ours.flush();
        assertThat(attempt.output())
                .containsExactly(List.of(), List.of(), List.of(new Row("016b", "0000000000000001")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"f", "fc", "ffc", "fcfc", "fcc", "c", "cc", "cf", "cfc"})
    void flushAndCloseMayComeInAnyOrder(String calls) throws Exception {
        MapAttempt attempt = new MapAttempt(job, directory);
        RingsortCollector<Text, LongWritable> collector = attempt.ringsort();
        collect(collector, MANY);
        boolean flushed = calls.startsWith("f");
        for (char call : calls.toCharArray()) {
            if (call == 'c') {
                collector.close();
            } else if (flushed) {
                collector.flush();
            } else {
                assertThatThrownBy(collector::flush)
                        .isInstanceOf(IOException.class)
                        .hasMessageContaining("closed");
            }
        }

        assertThatThrownBy(() -> collect(collector, 1)).isInstanceOf(IOException.class);
        assertThat(attempt.files()).hasSize(flushed ? 2 : 0);
        if (flushed) {
            assertThat(attempt.output().stream().mapToInt(List::size).sum()).isEqualTo(MANY);
            assertThat(attempt.counter(TaskCounter.MAP_OUTPUT_RECORDS)).isEqualTo(MANY);
        }
    }

    @Test
    void closeNeedsNoInit() throws IOException {
        RingsortCollector<Text, Text> collector = new RingsortCollector<>();
        collector.close();
        assertThatThrownBy(collector::flush).isInstanceOf(IOException.class);
    }

    @Test
    void severalThreadsMayCollectAtOnce() throws Exception {
        MapAttempt attempt = new MapAttempt(job, directory);
        RingsortCollector<Text, LongWritable> collector = attempt.ringsort();
        int each = 50_000;
        List<Callable<Void>> mappers = new ArrayList<>();
        for (long thread = 0; thread < 4; thread++) {
            long first = thread * each;
            mappers.add(() -> {
                for (long id = first; id < first + each; id++) {
                    collector.collect(new Text("k" + id % 100), new LongWritable(id), 1);
                }
                return null;
            });
        }
        ExecutorService pool = Executors.newCachedThreadPool();
        List<Future<Void>> others = mappers.stream().skip(1).map(pool::submit).toList();
        mappers.get(0).call();
        for (Future<Void> other : others) {
            other.get();
        }
        pool.shutdown();
        collector.flush();

        List<Row> rows = attempt.output().get(1);
        assertThat(rows.stream().map(Row::value).distinct().count()).isEqualTo(4 * each);
        assertThat(rows).hasSize(4 * each);
        assertThat(attempt.counter(TaskCounter.MAP_OUTPUT_RECORDS)).isEqualTo(4 * each);
    }

    @Test
    void collectingAllocatesNothingForARecord() throws Exception {
        job.setInt(MRJobConfig.IO_SORT_MB, 100);
        RingsortCollector<Text, LongWritable> collector = new MapAttempt(job, directory).ringsort();
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        collect(collector, MANY);
        long before = threads.getCurrentThreadAllocatedBytes();
        collect(collector, 1_500_000);
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;
        collector.close();
        assertThat(allocated).isLessThan(1_500_000);
    }

    @Test
    void oneRecordIsProgressAndAnIdleMapperIsNot() throws Exception {
        job.setLong(MRJobConfig.TASK_TIMEOUT, 1000);
        MapAttempt attempt = new MapAttempt(job, directory);
        RingsortCollector<Text, LongWritable> collector = attempt.ringsort();
        Thread.sleep(300);
        assertThat(attempt.progressReports).hasValue(0);

        collect(collector, 1);
        await(() -> attempt.progressReports.get() > 0 && attempt.counter(TaskCounter.MAP_OUTPUT_RECORDS) == 1);
        collector.close();
    }

    @Test
    void aLongSortAndMergeKeepReportingProgress() throws Exception {
        job.setLong(MRJobConfig.TASK_TIMEOUT, Long.MAX_VALUE);
        job.setOutputKeyComparatorClass(UserKeys.DescendingText.class);
        MapAttempt attempt = new MapAttempt(job, directory);
        RingsortCollector<Text, LongWritable> collector = attempt.ringsort();
        collect(collector, 2 * MANY);
        long before = attempt.progressReports.get();
        collector.flush();
        assertThat(attempt.progressReports.get() - before).isGreaterThanOrEqualTo(2 * MANY / 10_000);
    }

    static final class WatchingOrder extends Text.Comparator {
        private final Set<String> seen = Seen.CONTEXTS;

        @Override
        public int compare(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
            Thread thread = Thread.currentThread();
            if (Seen.THREADS.add(thread) && thread.getName().startsWith("ringsort")) {
                try {
                    seen.add(UserGroupInformation.getCurrentUser().getUserName() + " " + thread.isDaemon() + " "
                            + thread.getContextClassLoader().getName());
                } catch (IOException e) {
                    throw new IllegalStateException(e);
                }
            }
            return super.compare(left, leftAt, leftLength, right, rightAt, rightLength);
        }
    }

    private static final class Seen {
        static final Set<Thread> THREADS = ConcurrentHashMap.newKeySet();
        static final Set<String> CONTEXTS = ConcurrentHashMap.newKeySet();
    }

    @Test
    void ourThreadsAreDaemonsThatRunAsTheTasksUserWithItsClassLoader() throws Exception {
        job.setOutputKeyComparatorClass(WatchingOrder.class);
        job.setInt("ringsort.threads", 2);
        Thread task = Thread.currentThread();
        ClassLoader original = task.getContextClassLoader();
        task.setContextClassLoader(new ClassLoader("job", original) {});
        RingsortCollector<Text, LongWritable> collector;
        try {
            collector = UserGroupInformation.createRemoteUser("alice")
                    .doAs((java.security.PrivilegedExceptionAction<RingsortCollector<Text, LongWritable>>)
                            () -> new MapAttempt(job, directory).ringsort());
        } finally {
            task.setContextClassLoader(original);
        }
        collect(collector, MANY);
        collector.flush();
        assertThat(Seen.CONTEXTS).containsExactly("alice true job");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void spillsArePrivateFilesInTheTasksDirectoriesAndEncryptedIfAsked(boolean encrypted) throws Exception {
        if (encrypted) {
            MapAttempt.encrypt(job);
        }
        MapAttempt attempt = new MapAttempt(job, directory);
        RingsortCollector<Text, LongWritable> collector = attempt.ringsort();
        collect(collector, MANY);

        List<Path> spills = attempt.files();
        Set<Boolean> readable = new HashSet<>();
        for (Path spill : spills) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(spill)))
                    .isEqualTo("rw-------");
            readable.add(Files.readString(spill, ISO_8859_1).contains("secret"));
        }
        collector.close();
        assertThat(spills).hasSizeGreaterThan(1);
        assertThat(readable.contains(true)).isEqualTo(!encrypted);
    }

    @Test
    void spillsCountAsBytesWrittenToTheLocalDisk() throws Exception {
        MapAttempt attempt = new MapAttempt(job, directory);
        RingsortCollector<Text, LongWritable> collector = attempt.ringsort();
        long before = localBytesWritten();
        collect(collector, MANY);
        collector.flush();
        assertThat(localBytesWritten() - before).isGreaterThan(Files.size(attempt.outputFile()) * 3 / 2);
    }

    @Test
    void theLimitOnSpillFilesHolds() throws Exception {
        job.setInt("mapreduce.task.spill.files.count.limit", 2);
        MapAttempt attempt = new MapAttempt(job, directory);
        RingsortCollector<Text, LongWritable> collector = attempt.ringsort();
        assertThatThrownBy(() -> {
                    collect(collector, 2 * MANY);
                    collector.flush();
                })
                .isInstanceOf(IOException.class)
                .hasStackTraceContaining("mapreduce.task.spill.files.count.limit");
        collector.close();
        assertThat(attempt.files()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "mapreduce.task.io.sort.mb, 4096",
        "mapreduce.task.io.sort.mb, 0x10",
        "io.sort.mb, ' 2 '",
        "mapreduce.map.sort.spill.percent, 1",
        "mapreduce.map.sort.spill.percent, 0.5f",
        "mapreduce.task.io.sort.factor, 1",
        "mapreduce.task.io.sort.factor, 100000",
        "mapreduce.map.combine.minspills, -1",
        "mapreduce.task.timeout, 0",
        "ringsort.threads, 1",
        "ringsort.compress, lz4"
    })
    void acceptsSetting(String name, String value) throws Exception {
        job.set(name, value);
        MapAttempt attempt = new MapAttempt(job, directory);
        RingsortCollector<Text, LongWritable> collector = attempt.ringsort();
        collect(collector, 50_000);
        collector.flush();
        assertThat(attempt.output().stream().mapToInt(List::size).sum()).isEqualTo(50_000);
    }

    @ParameterizedTest
    @CsvSource({
        "mapreduce.task.io.sort.mb, 0",
        "mapreduce.task.io.sort.mb, -1",
        "mapreduce.task.io.sort.mb, abc",
        "mapreduce.map.sort.spill.percent, 80",
        "mapreduce.map.sort.spill.percent, 0",
        "mapreduce.task.spill.files.count.limit, -2",
        "ringsort.threads, 0",
        "ringsort.counters, yes",
        "ringsort.compress, zip"
    })
    void refusesSettingByNameSoThatTheNextCollectorIsTried(String name, String value) {
        job.set(name, value);
        assertThatThrownBy(() -> new MapAttempt(job, directory).ringsort())
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(name, value);
    }

    @ParameterizedTest
    @CsvSource({"ringsort.encrypted, ringsort.encrypt", "ringsort.Counters, ringsort.counters", "sortMb, sortmb"})
    void misspeltSettingIsRefusedSoThatTheNextCollectorRuns(String name, String right) {
        job.set(name, "true");
        assertThatThrownBy(() -> new MapAttempt(job, directory).ringsort())
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(name, "did you mean " + right + "?");
    }

    @Test
    void ourNameForTheRingsSizeWinsOverHadoops() throws Exception {
        job.set("sortmb", "3");
        try (TaskLog log = new TaskLog()) {
            new MapAttempt(job, directory).ringsort().close();

            assertThat(log.lines()).anyMatch(line -> line.contains("3 MiB"));
        }
    }

    @Test
    void theLogTellsOfSettingsWithoutEffectAndAdvises() throws Exception {
        job.set("ringsort.tmpdir", "/nowhere");
        job.set(MRJobConfig.MAP_SORT_SPILL_PERCENT, "0.02"); // merge passes then take most of the run
        job.set(MRJobConfig.IO_SORT_FACTOR, "2");
        job.set("map.sort.class", "org.apache.hadoop.util.HeapSort");
        try (TaskLog log = new TaskLog()) {
            RingsortCollector<Text, LongWritable> collector = new MapAttempt(job, directory).ringsort();
            collect(collector, MANY);
            collector.flush();
            assertThat(log.lines())
                    .anyMatch(line -> line.contains("ringsort.tmpdir"))
                    .anyMatch(line -> line.contains("map.sort.class"))
                    .anyMatch(line -> line.startsWith("Ringsort advises: " + MRJobConfig.MAP_SORT_SPILL_PERCENT + "="));
        }
    }

    private static void collect(RingsortCollector<Text, LongWritable> collector, int records) throws IOException {
        Random random = new Random(records);
        byte[] word = "secret....".getBytes(ISO_8859_1);
        Text key = new Text();
        LongWritable value = new LongWritable();
        for (int i = 0; i < records; i++) {
            for (int at = 6; at < word.length; at++) {
                word[at] = (byte) random.nextInt();
            }
            key.set(word);
            value.set(i);
            collector.collect(key, value, i % 3);
        }
    }

    @SuppressWarnings("deprecation") // a task sums its FILE counters from these
    private static long localBytesWritten() {
        return FileSystem.getAllStatistics().stream()
                .filter(figures -> figures.getScheme().equals("file"))
                .mapToLong(FileSystem.Statistics::getBytesWritten)
                .sum();
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + SECONDS.toNanos(60);
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - deadline)
                    .as("time past the deadline")
                    .isNegative();
            Thread.sleep(10);
        }
    }
}
