package io.ringsort.bench.buffer;

import io.ringsort.bench.data.OutputCheck;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.mapred.IFile;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.split.JobSplit;
import org.apache.hadoop.util.Progress;
import org.apache.hadoop.util.ReflectionUtils;

/** As much of a map task as a collector needs, with no job around it. */
final class LoneMapTask extends MapTask {
    private final Progress sortPhase = new Progress().addPhase();
    private final JobConf job;

    LoneMapTask(JobConf job) {
        super("job.xml", TaskAttemptID.forName("attempt_0_0001_m_000000_0"), 0, new JobSplit.TaskSplitIndex(), 1);
        this.job = job;
        setConf(job);
    }

    /** A real task makes its phases in {@code run}. */
    @Override
    public Progress getSortPhase() {
        return sortPhase;
    }

    /** The reporter's thread is never started, so it needs no parent to report to. */
    MapOutputCollector.Context newContext() {
        return new MapOutputCollector.Context(this, job, new TaskReporter(getProgress(), null));
    }

    /** Reads {@code file.out} with Hadoop's own classes, which verify the checksums of the index and each segment. */
    void readOutputInto(OutputCheck check) throws IOException {
        FileSystem files = FileSystem.getLocal(job).getRaw();
        Path output = getMapOutputFile().getOutputFile();
        SpillRecord index = new SpillRecord(getMapOutputFile().getOutputIndexFile(), job);
        CompressionCodec codec = job.getCompressMapOutput() ? ReflectionUtils.newInstance(Lz4Codec.class, job) : null;
        DataInputBuffer field = new DataInputBuffer();
        DataOutputBuffer record = new DataOutputBuffer();
        for (int partition = 0; partition < job.getNumReduceTasks(); partition++) {
            IndexRecord segment = index.getIndex(partition);
            try (FSDataInputStream in = files.open(output, 1 << 16)) {
                in.seek(segment.startOffset);
                IFile.Reader<?, ?> reader = new IFile.Reader<>(job, in, segment.partLength, codec, null);
                while (reader.nextRawKey(field)) {
                    int keyLength = field.available();
                    record.reset().write(field, keyLength);
                    reader.nextRawValue(field);
                    record.write(field, field.available());
                    check.accept(partition, record.getData(), 0, keyLength, record.getLength() - keyLength);
                }
                reader.close();
            }
        }
    }
}
