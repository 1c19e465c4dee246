package io.ringsort.mapreduce;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.mapreduce.internal.input.Compressions;
import io.ringsort.mapreduce.internal.input.FixedLengthRecords;
import java.io.IOException;
import java.util.List;

/**
 * Reads records that all have one length and nothing between them, keyed by byte offset. A record comes as a {@link
 * Text}, which holds any bytes. A file is decompressed if its suffix names a {@link Compression}. A file that ends in the middle of a
 * record fails the job. It is immutable.
 */
public final class FixedLengthInput implements InputFormat<Long, Text> {
    private final int recordBytes;
    private final InputFiles files;

    private FixedLengthInput(int recordBytes, InputFiles files) {
        if (recordBytes < 1 || recordBytes > ByteSink.MAX_RECORD_BYTES) {
            throw new IllegalArgumentException("a record must have from 1 byte to 1 GiB, not " + recordBytes);
        }
        this.recordBytes = recordBytes;
        this.files = requireNonNull(files, "files");
    }

    /** Reads files, directories and globs, as {@link InputFiles} describes them. */
    public static FixedLengthInput of(int recordBytes, String... paths) {
        return of(recordBytes, InputFiles.of(paths));
    }

    /** Reads {@code files}. */
    public static FixedLengthInput of(int recordBytes, InputFiles files) {
        return new FixedLengthInput(recordBytes, files);
    }

    @Override
    public List<Split> splits(JobContext job) throws IOException {
        List<Split> splits = Compressions.checkReadable(job.files(), files.splits(job));
        FixedLengthRecords.checkLengths(job.files(), splits, recordBytes);
        return splits;
    }

    @Override
    public RecordReader<Long, Text> open(Split.Range range, TaskContext task) throws IOException {
        return FixedLengthRecords.open(range, recordBytes, task.files());
    }
}
