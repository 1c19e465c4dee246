package io.ringsort.mapreduce.internal.input;

import io.ringsort.codec.Text;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.RecordReader;
import io.ringsort.mapreduce.Split;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The records of one length that start in a range of a file, as views of a buffer that holds a whole number of them. */
public final class FixedLengthRecords implements RecordReader<Long, Text> {
    private static final int BUFFER_BYTES = 128 << 10;
    private static final long UNKNOWN = Long.MAX_VALUE;

    private final InputStream in;
    private final int recordBytes;
    private final long end;
    private final byte[] buffer;
    private final Text record = new Text();
    private int position;
    private int limit;
    private long offset;
    private long nextOffset;

    private FixedLengthRecords(InputStream in, int recordBytes, long start, long end) {
        this.in = in;
        this.recordBytes = recordBytes;
        this.end = end;
        buffer = new byte[(int) roundUp(Math.min(end - start, BUFFER_BYTES), recordBytes)];
        offset = start;
        nextOffset = start;
    }

    public static FixedLengthRecords open(Split.Range range, int recordBytes, FileStore store) throws IOException {
        long start = roundUp(range.start(), recordBytes);
        long end = Compressions.isCompressed(store, range.file()) ? UNKNOWN : roundUp(range.end(), recordBytes);
        return new FixedLengthRecords(Compressions.open(store, range, start), recordBytes, start, end);
    }

    private static long roundUp(long bytes, int recordBytes) {
        return (bytes + recordBytes - 1) / recordBytes * recordBytes;
    }

    /** Refuses a file that is known, before it is read, to end in the middle of a record. */
    public static void checkLengths(FileStore store, List<Split> splits, int recordBytes) {
        Map<String, Long> lengths = new LinkedHashMap<>();
        for (Split split : splits) {
            for (Split.Range range : split.ranges()) {
                lengths.put(range.file(), range.end());
            }
        }
        lengths.forEach((file, length) -> {
            if (length % recordBytes != 0 && !Compressions.isCompressed(store, file)) {
                throw new JobException("input " + file + " has " + length + " bytes, which is not a whole number of "
                        + recordBytes + "-byte records");
            }
        });
    }

    @Override
    public boolean next() throws IOException {
        offset = nextOffset;
        if (position == limit && !refill()) {
            return false;
        }
        if (limit - position < recordBytes) {
            throw new EOFException(
                    "the file ends " + (limit - position) + " bytes into a record of " + recordBytes + " bytes");
        }
        record.wrap(buffer, position, recordBytes);
        position += recordBytes;
        nextOffset += recordBytes;
        return true;
    }

    private boolean refill() throws IOException {
        int wanted = (int) Math.min(buffer.length, end - nextOffset);
        position = 0;
        limit = in.readNBytes(buffer, 0, wanted);
        if (limit == 0 && wanted > 0 && end != UNKNOWN) {
            throw new EOFException("the file has become shorter since the job was submitted");
        }
        return limit > 0;
    }

    @Override
    public Long key() {
        return offset;
    }

    @Override
    public Text value() {
        return record;
    }

    @Override
    public long offset() {
        return offset;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
