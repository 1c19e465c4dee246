package io.ringsort.mapreduce.internal.input;

import io.ringsort.codec.Text;
import io.ringsort.mapreduce.RecordReader;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TaskContext;
import java.io.IOException;
import java.io.InputStream;

/** The lines of one range of a file, keyed by offset. */
public final class LineRecords implements RecordReader<Long, Text> {
    /** Enough to finish a usual line past the end of the range, in the same read. */
    private static final int OVERRUN_BYTES = 1024;

    private final InputStream in;
    private final LineReader lines;
    private final TaskContext task;

    private LineRecords(InputStream in, LineReader lines, TaskContext task) {
        this.in = in;
        this.lines = lines;
        this.task = task;
    }

    public static LineRecords open(Split.Range range, LineReader.Layout layout, TaskContext task) throws IOException {
        long end = Compression.isCompressed(range.file()) ? Long.MAX_VALUE : range.end();
        int bufferBytes = (int) Math.min(end - range.start(), LineReader.BUFFER_BYTES - OVERRUN_BYTES) + OVERRUN_BYTES;
        InputStream in = Compression.open(task.files(), range, layout.readFrom(range.start()));
        return new LineRecords(in, new LineReader(in, layout, range.start(), end, bufferBytes), task);
    }

    @Override
    public boolean next() throws IOException {
        return lines.next();
    }

    @Override
    public Long key() {
        return lines.offset();
    }

    @Override
    public Text value() {
        return lines.line();
    }

    @Override
    public long offset() {
        return lines.offset();
    }

    @Override
    public void close() throws IOException {
        in.close();
        task.counter(StandardCounter.LONG_LINES_SKIPPED).add(lines.skipped());
    }
}
