package io.ringsort.mapreduce.internal.input;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.Utf8;
import io.ringsort.mapreduce.InputFormat;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.RecordReader;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.TaskContext;
import java.io.IOException;
import java.util.List;

/** Lines cut in two at their first separator. */
public final class KeyValueRecords implements RecordReader<Text, Text>, Located {
    private final RecordReader<Long, Text> lines;
    private final byte[] separator;
    private final Text key = new Text();
    private final Text value = new Text();

    private KeyValueRecords(RecordReader<Long, Text> lines, byte[] separator) {
        this.lines = lines;
        this.separator = separator;
    }

    public static InputFormat<Text, Text> format(InputFormat<Long, Text> lines, String separator) {
        byte[] bytes = Utf8.encode(separator);
        return new InputFormat<>() {
            @Override
            public List<Split> splits(JobContext job) throws IOException {
                return lines.splits(job);
            }

            @Override
            public RecordReader<Text, Text> open(Split.Range range, TaskContext task) throws IOException {
                return new KeyValueRecords(lines.open(range, task), bytes);
            }
        };
    }

    @Override
    public boolean next() throws IOException {
        if (!lines.next()) {
            return false;
        }
        Text line = lines.value();
        int end = line.offset() + line.length();
        int found = LineReader.indexOf(line.array(), line.offset(), end, separator);
        int valueStart = found < 0 ? end : found + separator.length;
        key.wrap(line.array(), line.offset(), (found < 0 ? end : found) - line.offset());
        value.wrap(line.array(), valueStart, end - valueStart);
        return true;
    }

    @Override
    public Text key() {
        return key;
    }

    @Override
    public Text value() {
        return value;
    }

    @Override
    public long offset() {
        return lines.offset();
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }

    @Override
    public String describeRecord() throws IOException {
        return lines instanceof Located located ? located.describeRecord() : "";
    }
}
