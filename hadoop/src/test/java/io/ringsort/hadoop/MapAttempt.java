package io.ringsort.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.IFile;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.CryptoUtils;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.mapreduce.split.JobSplit;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.Progress;
import org.apache.hadoop.util.ReflectionUtils;

/** The surroundings that a map task gives its collector, and Hadoop's own readers for what it writes. */
final class MapAttempt {
    private static final String ID = "attempt_1_0001_m_000000_0";

    final JobConf job;
    final Progress sortPhase = new Progress();
    final AtomicLong progressReports = new AtomicLong();

    private final Path directory;
    private final MapTask task;
    private final Task.TaskReporter reporter;

    /** A record's bytes, in hex so that records compare and print. */
    record Row(String key, String value) {
        byte[] keyBytes() {
            return HexFormat.of().parseHex(key);
        }
    }

    MapAttempt(JobConf template, Path directory) throws IOException {
        this.directory = Files.createDirectories(directory);
        job = new JobConf(template);
        job.set(MRConfig.LOCAL_DIR, directory.resolve("disk1") + "," + directory.resolve("disk2"));
        job.set(MRJobConfig.TASK_ATTEMPT_ID, ID);
        task = new MapTask("job.xml", TaskAttemptID.forName(ID), 0, new JobSplit.TaskSplitIndex(), 1) {
            @Override
            public Progress getSortPhase() {
                return sortPhase;
            }
        };
        task.setConf(job);
        reporter = task.new TaskReporter(new Progress(), null) {
            @Override
            public void progress() {
                progressReports.incrementAndGet();
            }
        };
    }

    /** Returns a job with a buffer of 1 MiB and three reducers. */
    static JobConf job(Class<?> keyClass, Class<?> valueClass) {
        JobConf job = new JobConf(HadoopJobs.defaults());
        job.setMapOutputKeyClass(keyClass);
        job.setMapOutputValueClass(valueClass);
        job.setNumReduceTasks(3);
        job.setInt(MRJobConfig.IO_SORT_MB, 1);
        return job;
    }

    static void encrypt(JobConf job) throws IOException {
        job.setBoolean(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, true);
        Credentials credentials = new Credentials();
        TokenCache.setEncryptedSpillKey(HexFormat.of().parseHex("000102030405060708090a0b0c0d0e0f"), credentials);
        UserGroupInformation.getCurrentUser().addCredentials(credentials);
    }

    <K, V> MapOutputCollector<K, V> stock() throws IOException, ClassNotFoundException {
        return init(new MapTask.MapOutputBuffer<K, V>());
    }

    <K, V> RingsortCollector<K, V> ringsort() throws IOException, ClassNotFoundException {
        return init(new RingsortCollector<K, V>());
    }

    private <C extends MapOutputCollector<?, ?>> C init(C collector) throws IOException, ClassNotFoundException {
        collector.init(new MapOutputCollector.Context(task, job, reporter));
        return collector;
    }

    long counter(TaskCounter name) {
        return reporter.getCounter(name).getValue();
    }

    Path outputFile() throws IOException {
        return Path.of(task.getMapOutputFile().getOutputFile().toUri().getPath());
    }

    /** Returns every file in the task's local directories. */
    List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(directory)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** Reads each partition as a fetcher would, and checks the index against what it finds. */
    List<List<Row>> output() throws IOException {
        org.apache.hadoop.fs.Path data = task.getMapOutputFile().getOutputFile();
        SpillRecord index = new SpillRecord(task.getMapOutputFile().getOutputIndexFile(), job);
        assertThat(index.size()).isEqualTo(job.getNumReduceTasks());
        List<List<Row>> partitions = new ArrayList<>();
        long end = 0;
        for (int partition = 0; partition < index.size(); partition++) {
            IndexRecord segment = index.getIndex(partition);
            assertThat(segment.startOffset).isEqualTo(end);
            end += segment.partLength;
            partitions.add(read(data, segment));
        }
        assertThat(outputFile()).hasSize(end);
        return partitions;
    }

    private List<Row> read(org.apache.hadoop.fs.Path data, IndexRecord segment) throws IOException {
        CompressionCodec codec = job.getCompressMapOutput()
                ? ReflectionUtils.newInstance(job.getMapOutputCompressorClass(DefaultCodec.class), job)
                : null;
        int padding = CryptoUtils.cryptoPadding(job);
        List<Row> rows = new ArrayList<>();
        try (FSDataInputStream file = FileSystem.getLocal(job).getRaw().open(data)) {
            file.seek(segment.startOffset);
            IFile.Reader<?, ?> reader = new IFile.Reader<>(
                    job, CryptoUtils.wrapIfNecessary(job, file), segment.partLength - padding, codec, null);
            DataInputBuffer key = new DataInputBuffer();
            DataInputBuffer value = new DataInputBuffer();
            while (reader.nextRawKey(key)) {
                String keyHex = hex(key);
                reader.nextRawValue(value);
                rows.add(new Row(keyHex, hex(value)));
            }
            assertThat(reader.bytesRead + padding).isEqualTo(segment.rawLength);
            reader.close(); // checks the CRC
        }
        return rows;
    }

    private static String hex(DataInputBuffer range) {
        return HexFormat.of().formatHex(range.getData(), range.getPosition(), range.getLength());
    }
}
