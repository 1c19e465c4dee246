package io.ringsort.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.buffer.CancelledException;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Nothing;
import io.ringsort.hadoop.ScriptedCluster.Attempt;
import io.ringsort.hadoop.ScriptedCluster.Master;
import io.ringsort.mapreduce.DividedOutput;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobHandle;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.OutputContext;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.FilterOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A format's own committer hears Hadoop's protocol, and the output is whole or absent whatever becomes of the attempts. */
class HadoopCommitterTest {
    private static final List<String> HEARD = new CopyOnWriteArrayList<>();
    private static final Set<String> FAIL_ONCE = ConcurrentHashMap.newKeySet();
    private static final Set<OutputCommitter> MASTERS = ConcurrentHashMap.newKeySet();

    @TempDir
    Path directory;

    private Path out;

    /** How a committer deals with files. */
    enum Kind {
        /** It is a {@code FileOutputCommitter}. */
        FILES,
        /** It is none, but has one do the work, as those of Pig and Hive do. */
        WRAPPED,
        /** Its format writes none. */
        NO_FILES
    }

    private static void hear(String event) throws IOException {
        HEARD.add(event);
        if (FAIL_ONCE.remove(event)) {
            throw new IOException("no " + event);
        }
    }

    /** Tells each call, after {@code real} has had it. */
    private static final class Telling extends OutputCommitter {
        private final OutputCommitter real;

        Telling(OutputCommitter real) {
            this.real = real;
        }

        private static String name(TaskAttemptContext task) {
            return task.getTaskAttemptID().toString().replaceFirst(".*_([mr])_0+(\\d)", " $1$2");
        }

        @Override
        public void setupJob(JobContext job) throws IOException {
            real.setupJob(job);
            MASTERS.add(this);
            hear("setupJob");
        }

        @Override
        public void setupTask(TaskAttemptContext task) throws IOException {
            hear("setupTask" + name(task));
        }

        @Override
        public boolean needsTaskCommit(TaskAttemptContext task) {
            return true;
        }

        @Override
        public void commitTask(TaskAttemptContext task) throws IOException {
            real.commitTask(task);
            task.getCounter("org.apache.hadoop.mine", "commits").increment(1);
            hear("commitTask" + name(task));
        }

        @Override
        public void abortTask(TaskAttemptContext task) throws IOException {
            real.abortTask(task);
            hear("abortTask" + name(task));
        }

        @Override
        public void commitJob(JobContext job) throws IOException {
            real.commitJob(job);
            MASTERS.add(this);
            hear("commitJob");
        }

        @Override
        public void abortJob(JobContext job, JobStatus.State state) throws IOException {
            real.abortJob(job, state);
            hear("abortJob");
        }
    }

    /** Each attempt names its file after itself, so that the files of two could both arrive. */
    private static final class Format extends OutputFormat<Object, Object> {
        private final Kind kind;

        Format(Kind kind) {
            this.kind = kind;
        }

        @Override
        public void checkOutputSpecs(JobContext job) throws IOException {
            hear("checkOutputSpecs");
        }

        private static FileOutputCommitter plain(TaskAttemptContext task) throws IOException {
            return new FileOutputCommitter(FileOutputFormat.getOutputPath(task), task);
        }

        @Override
        public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext task) throws IOException {
            var file = new org.apache.hadoop.fs.Path(
                    plain(task).getWorkPath(), "part-" + Telling.name(task).strip());
            OutputStream stream = kind == Kind.NO_FILES
                    ? OutputStream.nullOutputStream()
                    : file.getFileSystem(task.getConfiguration()).create(file);
            return new RecordWriter<>() {
                @Override
                public void write(Object key, Object value) throws IOException {
                    stream.write(value.toString().getBytes(UTF_8));
                }

                @Override
                public void close(TaskAttemptContext same) throws IOException {
                    stream.close();
                    hear("close");
                }
            };
        }

        @Override
        public OutputCommitter getOutputCommitter(TaskAttemptContext task) throws IOException {
            Telling telling = new Telling(
                    kind == Kind.NO_FILES ? new NullOutputFormat<>().getOutputCommitter(task) : plain(task));
            if (kind != Kind.FILES) {
                return telling;
            }
            return new FileOutputCommitter(FileOutputFormat.getOutputPath(task), task) {
                @Override
                public void setupJob(JobContext job) throws IOException {
                    telling.setupJob(job);
                }

                @Override
                public void setupTask(TaskAttemptContext attempt) throws IOException {
                    telling.setupTask(attempt);
                }

                @Override
                public void commitTask(TaskAttemptContext attempt) throws IOException {
                    telling.commitTask(attempt);
                }

                @Override
                public void abortTask(TaskAttemptContext attempt) throws IOException {
                    telling.abortTask(attempt);
                }

                @Override
                public void commitJob(JobContext job) throws IOException {
                    telling.commitJob(job);
                }

                @Override
                public void abortJob(JobContext job, JobStatus.State state) throws IOException {
                    telling.abortJob(job, state);
                }
            };
        }
    }

    /** Takes a kind, an input and an output. */
    public static final class Copy implements JobDefinition {
        @Override
        public List<Job> jobs(List<String> arguments) {
            return List.of(Job.reading(HadoopInput.of(new TextInputFormat(), HadoopJobs.defaults(), arguments.get(1)))
                    .map(
                            WritableCodec.of(LongWritable.class),
                            WritableCodec.of(Text.class),
                            (offset, line, to) -> to.emit(offset, line))
                    .writing(HadoopOutput.to(
                            () -> new Format(Kind.valueOf(arguments.get(0))),
                            HadoopJobs.defaults(),
                            arguments.get(2))));
        }
    }

    @BeforeEach
    void reset() throws IOException {
        HEARD.clear();
        FAIL_ONCE.clear();
        MASTERS.clear();
        out = Files.createDirectory(directory.resolve("results")).resolve("out");
        Files.writeString(directory.resolve("in"), "a\nb\n");
    }

    private String[] arguments(Kind kind) {
        return new String[] {kind.name(), directory + "/in", out.toString()};
    }

    private void assertWhole(Kind kind, String file) throws IOException {
        assertThat(Stream.of(out.toFile().list()).filter(name -> !name.endsWith(".crc")))
                .containsExactlyInAnyOrderElementsOf(
                        kind == Kind.NO_FILES ? List.of("_SUCCESS") : List.of("_SUCCESS", file));
        assertThat(Corpus.parts(out).values()).allMatch("ab"::equals);
        assertThat(out.getParent().toFile().list()).containsExactly("out");
        assertThat(MASTERS)
                .as("the committers that set up and committed the job")
                .hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void aLocalJobMakesHadoopsCallsInHadoopsOrder(Kind kind) throws IOException {
        JobResult result = LocalRunner.run(new Copy(), arguments(kind)).get(0);

        assertThat(HEARD)
                .containsExactly(
                        "checkOutputSpecs", "setupJob", "setupTask m0_0", "close", "commitTask m0_0", "commitJob");
        assertWhole(kind, "part-m0_0");
        assertThat(result.counters().get("org.apache.hadoop.mine", "commits")).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "FILES, setupJob, abortJob",
        "FILES, setupTask m0_0, abortTask m0_0; abortJob",
        "NO_FILES, close, abortTask m0_0; abortJob",
        "FILES, commitTask m0_0, abortTask m0_0; abortJob",
        "WRAPPED, commitTask m0_0, abortTask m0_0; abortJob",
        "FILES, commitJob, abortJob",
        "WRAPPED, commitJob, abortJob"
    })
    void aFailureAtAnyStepAbortsAndLeavesNothing(Kind kind, String step, String then) {
        FAIL_ONCE.add(step);

        assertThatThrownBy(() -> LocalRunner.run(new Copy(), arguments(kind)))
                .isInstanceOf(JobException.class)
                .hasMessageContaining(out.toString())
                .cause()
                .hasMessage("no " + step);

        assertThat(String.join("; ", HEARD)).endsWith(step + "; " + then);
        assertThat(out.getParent()).isEmptyDirectory();
    }

    @ParameterizedTest
    @EnumSource
    void ofAttemptsThatFailRaceOrAreLostOnlyTheLastToCommitCounts(Kind kind) throws Exception {
        Configuration conf = HadoopJobs.local(directory.resolve("scratch"));
        conf.set(MRConfig.FRAMEWORK_NAME, ScriptedCluster.FRAMEWORK);
        conf.setInt("mapreduce.client.progressmonitor.pollinterval", 2);
        JobHandle job = YarnRunner.submit(conf, Copy.class, 0, arguments(kind));
        ScriptedCluster cluster = ScriptedCluster.current();
        try {
            Master master = cluster.master(1).setUp();
            FAIL_ONCE.add("commitTask m0_0");
            Attempt failing = master.attempt(0);
            assertThatThrownBy(failing::run).hasRootCauseMessage("no commitTask m0_0");
            master.abort(failing);
            Attempt lost = master.attempt(0);
            lost.run();
            master.abort(lost);
            Attempt slower = master.attempt(0);
            Attempt faster = master.attempt(0);
            assertThatThrownBy(() -> slower.run(() -> {
                        assertThat(catchThrowable(faster::run)).isNull();
                        throw new IllegalStateException("killed");
                    }))
                    .hasMessage("killed");
            master.abort(slower);
            cluster.reportAllTasksDone();
            assertThat(out).doesNotExist();
            master.commit();
        } finally {
            cluster.end(JobStatus.State.SUCCEEDED);
        }
        job.await();

        assertThat(String.join("; ", HEARD))
                .isEqualTo("checkOutputSpecs; setupJob;"
                        + " setupTask m0_0; close; commitTask m0_0; abortTask m0_0;"
                        + " setupTask m0_1; close; commitTask m0_1; abortTask m0_1;"
                        + " setupTask m0_2; close; setupTask m0_3; close; commitTask m0_3; abortTask m0_2; commitJob");
        assertWhole(kind, "part-m0_3");
        assertThat(job.counters().get("org.apache.hadoop.mine", "commits")).isEqualTo(1);
    }

    private Job.Mapped<Long, io.ringsort.codec.Text> lines() {
        return Job.reading(TextInput.of(directory + "/in"))
                .map(Codecs.LONG, Codecs.TEXT, (offset, line, to) -> to.emit(offset, line));
    }

    /** Unlike Hadoop's usual committer, this one moves no file before the job's commit. */
    @Test
    void theCommitterThatTheConfigurationAsksForIsUsed() throws IOException {
        Configuration conf = HadoopJobs.defaults();
        conf.set(
                "mapreduce.outputcommitter.factory.class",
                "org.apache.hadoop.mapreduce.lib.output.committer.manifest.ManifestCommitterFactory");
        var format = HadoopOutput.to(new TextOutputFormat<>(), conf, out.toString());

        assertThatThrownBy(() -> LocalRunner.submit(lines().writing(DividedOutput.of(format, (offset, line) -> "d"))))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("divided", "ManifestCommitter");
        LocalRunner.run(lines().writing(format));

        assertThat(Corpus.parts(out)).isEqualTo(Map.of("part-m-00000", "0\ta\n2\tb\n"));
        assertThat(out.resolve("_SUCCESS")).isEmptyFile();
    }

    @Test
    void aCommitterThatLosesAFileFailsTheJob() {
        Supplier<TextOutputFormat<Object, Object>> losing = () -> new TextOutputFormat<>() {
            @Override
            public OutputCommitter getOutputCommitter(TaskAttemptContext task) throws IOException {
                return new FileOutputCommitter(getOutputPath(task), task) {
                    @Override
                    public void commitTask(TaskAttemptContext attempt) {}
                };
            }
        };

        assertThatThrownBy(() -> LocalRunner.run(
                        lines().writing(HadoopOutput.to(losing, HadoopJobs.defaults(), out.toString()))))
                .hasMessageContaining("part-m-00000: the committer left 0 bytes, but 8 were written");
        assertThat(out.getParent()).isEmptyDirectory();
    }

    /** A {@code FileOutputFormat} keeps its first committer, and would write every task's file where that one's goes. */
    @Test
    void aFormatThatTasksWouldShareIsRefused() {
        TextOutputFormat<Object, Object> only = new TextOutputFormat<>();
        List<Supplier<OutputFormat<Object, Object>>> suppliers =
                List.of(() -> only, () -> new FilterOutputFormat<>(only));

        for (Supplier<OutputFormat<Object, Object>> formats : suppliers) {
            assertThatThrownBy(() -> LocalRunner.run(lines().reduce(Reducer.identity())
                            .writing(HadoopOutput.to(formats, HadoopJobs.defaults(), out.toString()))))
                    .hasMessageContaining("a new format at each call");
            assertThat(out.getParent()).isEmptyDirectory();
        }
    }

    /** The job would not know to set up its committer, or to take its files. */
    @Test
    void anOutputInsideAFormatOfTheUsersIsRefused() {
        var inner = HadoopOutput.to(() -> new Format(Kind.WRAPPED), HadoopJobs.defaults(), out.toString());

        assertThatThrownBy(() ->
                        LocalRunner.run(lines().writing(new io.ringsort.mapreduce.OutputFormat<Object, Object>() {
                            @Override
                            public String directory() {
                                return inner.directory();
                            }

                            @Override
                            public io.ringsort.mapreduce.RecordWriter<Object, Object> open(OutputContext task)
                                    throws IOException {
                                return inner.open(task);
                            }
                        })))
                .hasMessageContaining("wrap Hadoop's format");
        assertThat(out.getParent()).isEmptyDirectory();
    }

    @ParameterizedTest
    @EnumSource
    void aCancelledJobAbortsAndLeavesNothing(Kind kind) throws InterruptedException {
        CountDownLatch writing = new CountDownLatch(1);
        JobHandle job = LocalRunner.submit(lines().reduce((offset, lines, to) -> {
                    to.emit(offset, "a");
                    writing.countDown();
                    new CountDownLatch(1).await();
                })
                .writing(HadoopOutput.to(() -> new Format(kind), HadoopJobs.defaults(), out.toString())));

        writing.await();
        job.cancel();

        assertThatThrownBy(job::await).isInstanceOf(CancelledException.class);
        assertThat(HEARD).endsWith("setupTask r0_0", "close", "abortTask r0_0", "abortJob");
        assertThat(out.getParent()).isEmptyDirectory();
    }

    /** A split of no file, as a database's formats have. */
    public static final class Rows extends InputSplit implements Writable {
        private int first;

        @Override
        public long getLength() {
            return Long.MAX_VALUE; // as some say where they cannot tell
        }

        @Override
        public String[] getLocations() {
            return new String[] {"host-" + first};
        }

        @Override
        public void write(DataOutput stream) throws IOException {
            stream.writeInt(first);
        }

        @Override
        public void readFields(DataInput stream) throws IOException {
            first = stream.readInt();
        }
    }

    /** Its rows are the numbers up to a property. */
    private static final class Table extends InputFormat<Integer, Integer> implements Configurable {
        private Configuration conf;

        @Override
        public void setConf(Configuration given) {
            conf = given;
        }

        @Override
        public Configuration getConf() {
            return conf;
        }

        @Override
        public List<InputSplit> getSplits(JobContext job) {
            return IntStream.range(0, conf.getInt("rows", 0) / 2)
                    .<InputSplit>mapToObj(i -> {
                        Rows split = new Rows();
                        split.first = 2 * i;
                        return split;
                    })
                    .toList();
        }

        @Override
        public RecordReader<Integer, Integer> createRecordReader(InputSplit split, TaskAttemptContext task) {
            return new RecordReader<>() {
                private int row = ((Rows) split).first - 1;

                @Override
                public void initialize(InputSplit same, TaskAttemptContext context) {}

                @Override
                public boolean nextKeyValue() {
                    return ++row < ((Rows) split).first + 2;
                }

                @Override
                public Integer getCurrentKey() {
                    return row;
                }

                @Override
                public Integer getCurrentValue() {
                    return conf.getInt("mapreduce.task.partition", -1);
                }

                @Override
                public float getProgress() {
                    return 0;
                }

                @Override
                public void close() {
                    task.getCounter(Kind.NO_FILES).setValue(2);
                }
            };
        }
    }

    @Test
    void anInputOfNoFilesKeepsItsSplitsTheirHostsAndItsCounters() throws IOException {
        Configuration conf = HadoopJobs.defaults();
        conf.setInt("rows", 4);

        JobResult result = LocalRunner.run(Job.reading(HadoopInput.of(new Table(), conf))
                .map(
                        Codecs.INT,
                        Codecs.STRING,
                        (row, task, to) -> to.emit(row, task + " " + to.split().hosts()))
                .writing(TextOutput.to(out.toString())));

        assertThat(Corpus.parts(out))
                .isEqualTo(Map.of(
                        "part-m-00000",
                        "0\t0 [host-0]\n1\t0 [host-0]\n",
                        "part-m-00001",
                        "2\t1 [host-2]\n3\t1 [host-2]\n"));
        assertThat(result.counters().get(Kind.NO_FILES)).isEqualTo(4);
    }

    @Test
    void splitsOfNoKnownLengthAreSampledEvenly() throws IOException {
        Configuration conf = HadoopJobs.defaults();
        conf.setInt("rows", 4);

        LocalRunner.run(Job.reading(HadoopInput.of(new Table(), conf))
                .map(Codecs.INT, Codecs.NOTHING, (row, task, to) -> to.emit(row, Nothing.NOTHING))
                .totalOrder()
                .reduce(Reducer.identity())
                .reducers(2)
                .writing(TextOutput.to(out.toString())));

        assertThat(Corpus.parts(out)).isEqualTo(Map.of("part-r-00000", "0\n1\n", "part-r-00001", "2\n3\n"));
    }
}
