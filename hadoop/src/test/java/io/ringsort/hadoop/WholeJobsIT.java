package io.ringsort.hadoop;

import static io.ringsort.hadoop.Corpus.sampled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.hadoop.examples.WordCount;
import io.ringsort.hadoop.internal.task.TaskSettings;
import io.ringsort.hadoop.internal.yarn.HadoopFileStore;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.internal.store.FileVersion;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.lib.MultithreadedMapRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.util.VersionInfo;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs jobs on Hadoop's local runner with either collector. The build runs it on each Hadoop, with only our one jar. */
class WholeJobsIT {
    private static final String COLLECTORS = MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR;
    private static final String OURS = RingsortCollector.class.getName();
    private static final String STOCK = MapTask.MapOutputBuffer.class.getName();

    @TempDir
    Path directory;

    private Path input;
    private Configuration conf;

    @FunctionalInterface
    private interface JobMaker {
        Job make(Configuration conf) throws IOException;
    }

    @BeforeEach
    void configure() {
        input = directory.resolve("in");
        conf = HadoopJobs.local(directory);
        conf.setInt(MRJobConfig.IO_SORT_MB, 1);
        conf.setFloat(MRJobConfig.MAP_SORT_SPILL_PERCENT, Corpus.sampledSpillPercent());
        conf.setInt(MRJobConfig.NUM_REDUCES, 3);
    }

    @Test
    void runsOnTheHadoopThatTheBuildMeantAndFromTheOneJar() throws Exception {
        assertThat(VersionInfo.getVersion()).isEqualTo(System.getProperty("hadoop.expected.version"));
        Path jar = Path.of(System.getProperty("all.jar"));
        for (Class<?> type : List.of(RingsortCollector.class, io.ringsort.codec.Codecs.class)) {
            assertThat(Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI()))
                    .isEqualTo(jar);
        }
    }

    @Test
    void theJarHoldsNothingThatCouldClashWithAClustersOwn() throws IOException {
        try (JarFile jar = new JarFile(System.getProperty("all.jar"))) {
            assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
                    .allMatch(name -> name.startsWith("io/ringsort/") || name.startsWith("net/jpountz/"))
                    .contains("io/ringsort/shaded/agrona/DirectBuffer.class", "net/jpountz/lz4/LZ4Factory.class");
        }
    }

    @Test
    void wordCount() throws Exception {
        Corpus.english(input.resolve("english"), sampled(3 << 20));
        Corpus.words(input.resolve("mixed"), sampled(20_000));
        assertSameOutput(HadoopJobs::wordCount);
    }

    @Test
    void wordCountWithCompressedAndEncryptedMapOutput() throws Exception {
        Corpus.words(input.resolve("mixed"), sampled(60_000));
        conf.setBoolean(MRJobConfig.MAP_OUTPUT_COMPRESS, true);
        conf.set(MRJobConfig.MAP_OUTPUT_COMPRESS_CODEC, HadoopJobs.codec().getName());
        // On Hadoop 2's local runner, the stock buffer fails to encrypt.
        conf.setBoolean(
                MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA,
                !VersionInfo.getVersion().startsWith("2."));
        assertSameOutput(HadoopJobs::wordCount);
    }

    @Test
    void secondarySortWithAGroupingComparator() throws Exception {
        for (String name : List.of("a", "b")) {
            Corpus.lines(
                    input.resolve(name),
                    sampled(80_000),
                    random -> (random.nextInt(2000) - 1000) + " " + random.nextInt());
        }
        assertSameOutput(HadoopJobs::secondarySort);
    }

    @Test
    void reduceSideJoin() throws Exception {
        Corpus.lines(
                input.resolve("customers"),
                sampled(20_000),
                random -> random.nextInt(sampled(20_000)) + ",c" + random.nextInt());
        Corpus.lines(
                input.resolve("orders"),
                sampled(80_000),
                random -> random.nextInt(sampled(20_000)) + ",o" + random.nextInt());
        assertSameOutput(HadoopJobs::join);
    }

    @Test
    void keyFieldsAsStreamingSortsThem() throws Exception {
        Corpus.lines(
                input.resolve("fields"),
                sampled(80_000),
                random -> "n" + random.nextInt(500) + " " + (random.nextInt(2000) - 1000));
        assertSameOutput(HadoopJobs::keyFields);
    }

    @Test
    void oldApiJob() throws Exception {
        Corpus.words(input.resolve("mixed"), sampled(60_000));
        assertSameOutput(HadoopJobs::oldApiWordCount);
    }

    @Test
    void oldApiJobThatMapsOnSeveralThreads() throws Exception {
        Corpus.words(input.resolve("mixed"), sampled(60_000));
        conf.set("mapred.map.runner.class", MultithreadedMapRunner.class.getName());
        conf.setInt("mapreduce.mapper.multithreadedmapper.threads", 4);
        assertSameOutput(HadoopJobs::oldApiWordCount);
    }

    @Test
    void aSettingThatWeRefuseFallsBackToTheNextCollector() throws Exception {
        Corpus.words(input.resolve("mixed"), 1000);
        conf.set("ringsort.threads", "none");
        conf.setBoolean("ringsort.counters", true);
        Job job = run(HadoopJobs::wordCount, OURS + "," + STOCK, "fallback");
        assertThat(job.getCounters().findCounter("Ringsort", "MAP_TASKS").getValue())
                .isZero();
        assertThat(Corpus.parts(directory.resolve("fallback")).values())
                .hasSize(3)
                .doesNotContain("");
    }

    @ParameterizedTest
    @CsvSource({
        // counters of the mapper, of the reducer, whether there is a fallback, ringsort.counters, MAP_TASKS
        "112, 0, false, , 0",
        "0, 112, true, , 0",
        "0, 112, false, false, 0",
        "100, 0, false, , 1",
        "0, 0, true, true, 1"
    })
    void ourCountersLeaveAJobAllOfItsOwn(int inMap, int inReduce, boolean fallback, String setting, int mapTasks)
            throws Exception {
        Corpus.words(input.resolve("mixed"), 10);
        conf.setInt(MRJobConfig.NUM_REDUCES, 1);
        if (setting != null) {
            conf.set("ringsort.counters", setting);
        }
        try (TaskLog log = new TaskLog()) {
            Job job = run(
                    each -> HadoopJobs.counting(each, inMap, inReduce), fallback ? OURS + "," + STOCK : OURS, "out");

            assertThat(log.spills()).hasSize(1);
            assertThat(job.getCounters().getGroup("own").size()).isEqualTo(inMap + inReduce);
            assertThat(job.getCounters().getGroup("Ringsort").size()).isEqualTo(2 * mapTasks);
        }
    }

    /** The local runner has no container, so no job there comes by the code that sizes one. */
    @ParameterizedTest
    @ValueSource(strings = {MRJobConfig.MAP_MEMORY_MB, "mapreduce.map.resource.memory-mb"})
    void theRingIsFittedToAContainer(String size) {
        conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
        conf.setInt(MRJobConfig.IO_SORT_MB, 100);
        conf.setInt(size, 77);
        assertThat(TaskSettings.of(new JobConf(conf)).warnings())
                .singleElement()
                .asString()
                .contains("a container of 77 MiB", "set " + size);
    }

    /** Hadoop 2 lacks some of what the store asks of any file system but the local one. */
    @Test
    void theStoreOfRingsortsJobsWritesToHdfsAndNoticesAChangedFile() throws IOException {
        MockHdfs.mount(conf);
        HadoopFileStore store = new HadoopFileStore(new JobConf(conf));
        String file = "hdfs://" + directory + "/stored";
        try (OutputStream out = store.create(file)) {
            out.write(1);
        }
        FileVersion version = FileVersion.of(file, store);

        version.check(store);
        assertThat(MockHdfs.FLAGS.get("stored")).contains(CreateFlag.SYNC_BLOCK);
        Files.write(directory.resolve("stored"), new byte[] {2, 2});
        assertThatThrownBy(() -> version.check(store)).hasMessageContaining("since the job was submitted");
    }

    @Test
    void aRingsortJobSortsSequenceFilesOnTheConfigurationsFileSystem() throws IOException {
        MockHdfs.mount(conf);
        List<Containers.Order> orders = Containers.orders(100);
        Containers.writeSequence(input, orders, SequenceFile.CompressionType.NONE);

        LocalRunner.run(io.ringsort.mapreduce.Job.reading(
                        HadoopInput.of(new SequenceFileInputFormat<LongWritable, Text>(), conf, "hdfs://" + input))
                .map(
                        WritableCodec.of(LongWritable.class),
                        WritableCodec.of(Text.class),
                        (amount, customer, out) -> out.emit(amount, customer))
                .reduce(Reducer.identity())
                .writing(HadoopOutput.to(
                        new SequenceFileOutputFormat<LongWritable, Text>(), conf, "hdfs://" + directory + "/out")));

        assertThat(Containers.readSequences(directory.resolve("out"), "part-")).isEqualTo(Containers.sorted(orders));
        assertThat(directory.resolve("out").toFile().list()).containsExactlyInAnyOrder("_SUCCESS", "part-r-00000");
    }

    @Test
    void aRingsortJobRunsAsAHadoopJob() throws IOException {
        Files.writeString(input, "to be or not to be");

        assertThat(WordCount.distinctWords(conf, input.toString(), directory + "/out"))
                .isEqualTo(4);
        assertThat(directory.resolve("out/_SUCCESS")).exists();
    }

    private void assertSameOutput(JobMaker maker) throws Exception {
        Job stock = run(maker, STOCK, "stock");
        Job ours = run(maker, OURS, "ours");

        Map<String, String> expected = Corpus.parts(directory.resolve("stock"));
        assertThat(expected.values()).hasSize(3).doesNotContain("");
        assertThat(Corpus.parts(directory.resolve("ours")).equals(expected))
                .as("the part files are the same")
                .isTrue();
        for (TaskCounter name : List.of(
                TaskCounter.MAP_OUTPUT_RECORDS, TaskCounter.MAP_OUTPUT_BYTES, TaskCounter.REDUCE_INPUT_GROUPS)) {
            assertThat(ours.getCounters().findCounter(name).getValue())
                    .as(name.name())
                    .isEqualTo(stock.getCounters().findCounter(name).getValue());
        }
        assertThat(ours.getCounters().findCounter("Ringsort", "SPILLS").getValue())
                .isPositive();
        assertThat(stock.getCounters().getGroupNames()).doesNotContain("Ringsort");
    }

    private Job run(JobMaker maker, String collectors, String output) throws Exception {
        conf.set(COLLECTORS, collectors);
        conf.set(FileInputFormat.INPUT_DIR, input.toString());
        conf.set(FileOutputFormat.OUTDIR, directory.resolve(output).toString());
        Job job = maker.make(conf);
        assertThat(job.waitForCompletion(false))
                .as("the job succeeds; see target/hadoop-tests.log")
                .isTrue();
        return job;
    }
}
