package io.ringsort.mapreduce.internal.input;

import io.ringsort.codec.Text;
import io.ringsort.mapreduce.Compression;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.RecordReader;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TaskContext;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import java.io.IOException;
import java.io.InputStream;

/** The lines of one range of a file, keyed by offset. */
public final class LineRecords implements RecordReader<Long, Text>, Located {
    /** Up to here, reading a file again for the number of a line is cheap. */
    private static final long MAX_RECOUNTED_BYTES = 256 << 20;

    private final InputStream in;
    private final LineReader lines;
    private final TaskContext task;

    private final Split.Range range;
    private final LineReader.Layout layout;

    private LineRecords(InputStream in, long end, Split.Range range, LineReader.Layout layout, TaskContext task) {
        this.in = in;
        this.range = range;
        this.layout = layout;
        this.task = task;
        int bufferBytes = (int) Math.min(end - range.start(), LineReader.BUFFER_BYTES - LineReader.OVERRUN_BYTES)
                + LineReader.OVERRUN_BYTES;
        lines = new LineReader(in, layout, range.start(), end, bufferBytes);
    }

    /** A compressed file with no suffix was split as plain text, so its first range reads all of it and the others nothing. */
    public static LineRecords open(Split.Range range, LineReader.Layout layout, TaskContext task) throws IOException {
        FileStore store = task.files();
        boolean named = Compressions.isCompressed(store, range.file());
        Compression recognized = named ? null : Compressions.recognize(store, range.file());
        InputStream in;
        if (recognized == null) {
            in = Compressions.open(store, range, layout.readFrom(range.start()));
        } else {
            in = range.start() == 0
                    ? Compressions.decompress(recognized, store.open(range.file(), 0))
                    : InputStream.nullInputStream();
        }
        if (range.start() == 0) {
            in = Compressions.requireText(in);
        }
        return new LineRecords(in, named || recognized != null ? Long.MAX_VALUE : range.end(), range, layout, task);
    }

    @Override
    public String describeRecord() throws IOException {
        if (!lines.hasLine()) {
            return "";
        }
        if (range.start() > MAX_RECOUNTED_BYTES) {
            return " (the line " + FailureWording.describeStart(lines.line()) + ")";
        }
        return lines.describeRecord(range.start() == 0 ? 0 : linesBefore());
    }

    private long linesBefore() throws IOException {
        try (InputStream start = task.files().open(range.file(), 0)) {
            LineReader earlier = new LineReader(start, layout, 0, range.start(), LineReader.BUFFER_BYTES);
            long count = 0;
            while (earlier.next()) {
                count++;
            }
            return count + earlier.skipped();
        }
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
