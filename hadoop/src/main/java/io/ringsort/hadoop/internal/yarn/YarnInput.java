package io.ringsort.hadoop.internal.yarn;

import io.ringsort.mapreduce.internal.plan.MapSplit;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Shows a Ringsort job's splits to Hadoop's scheduler. The task reads its split itself, so the reader has no records. */
final class YarnInput extends InputFormat<NullWritable, NullWritable> {
    /** Hadoop makes the format by reflection, and asks it for the splits on the thread that submits. */
    private static final ThreadLocal<List<MapSplit>> SUBMITTING = new ThreadLocal<>();

    static void submit(Job job, List<MapSplit> splits)
            throws IOException, InterruptedException, ClassNotFoundException {
        SUBMITTING.set(splits);
        try {
            job.submit();
        } finally {
            SUBMITTING.remove();
        }
    }

    @Override
    public List<InputSplit> getSplits(JobContext job) {
        List<InputSplit> splits = new ArrayList<>();
        for (MapSplit work : SUBMITTING.get()) {
            Split split = new Split();
            split.number = splits.size();
            split.encoded = work.encode();
            splits.add(split);
        }
        return splits;
    }

    @Override
    public RecordReader<NullWritable, NullWritable> createRecordReader(InputSplit split, TaskAttemptContext task) {
        return new RecordReader<>() {
            @Override
            public void initialize(InputSplit same, TaskAttemptContext context) {}

            @Override
            public boolean nextKeyValue() {
                return false;
            }

            @Override
            public NullWritable getCurrentKey() {
                return NullWritable.get();
            }

            @Override
            public NullWritable getCurrentValue() {
                return NullWritable.get();
            }

            @Override
            public float getProgress() {
                return ((Split) split).progress;
            }

            @Override
            public void close() {}
        };
    }

    /** It carries its own number, because Hadoop numbers tasks by size and part files follow the input's order. */
    static final class Split extends InputSplit implements Writable {
        private int number;
        private byte[] encoded = {};

        /** How much of it the task has mapped. */
        volatile float progress;

        int number() {
            return number;
        }

        MapSplit work() {
            return MapSplit.decode(encoded);
        }

        @Override
        public long getLength() {
            return work().split().length();
        }

        @Override
        public String[] getLocations() {
            return work().split().hosts().toArray(String[]::new);
        }

        @Override
        public void write(DataOutput out) throws IOException {
            WritableUtils.writeVInt(out, number);
            WritableUtils.writeVInt(out, encoded.length);
            out.write(encoded);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            number = WritableUtils.readVInt(in);
            encoded = new byte[WritableUtils.readVInt(in)];
            in.readFully(encoded);
        }

        /** Hadoop logs this as the task starts. */
        @Override
        public String toString() {
            return work().split().ranges().toString();
        }
    }
}
