package io.ringsort.hadoop.internal.task;

import io.ringsort.buffer.internal.files.AlignedOutput;
import io.ringsort.buffer.internal.record.Block;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.IFile;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.mapreduce.CryptoUtils;
import org.apache.hadoop.mapreduce.security.IntermediateEncryptedStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@code file.out} and its index. The engine's blocks are already in IFile's record format, so they go whole
 * through Hadoop's own codec, checksum and cipher. Closing it before {@link #commit} deletes both files.
 *
 * <pre>
 * file.out   | segment of partition 0 | segment of partition 1 | ...
 * segment    | offset and IV, if encrypted | codec(records, end marker) | CRC-32 |
 * </pre>
 */
final class MapOutputWriter implements Closeable {
    /** What the shuffle service needs in order to read the files through their group. */
    private static final FsPermission SHUFFLE_PERMISSION = new FsPermission((short) 0640);

    private static final int WRITE_BYTES = 256 << 10;

    /** Hadoop's own buffer, which a larger write passes by. */
    private static final int BUFFER_BYTES = 4096;

    private final JobConf job;
    private final @Nullable CompressionCodec codec;
    private final FileSystem files;
    private final Path data;
    private final Path index;
    private final SpillRecord segments;
    private final int cryptoPadding;
    private final FSDataOutputStream out;

    private @Nullable Segment segment;
    private int partition;
    private boolean committed;

    private record Segment(long start, FSDataOutputStream stream, IFile.Writer<?, ?> writer) {}

    MapOutputWriter(JobConf job, @Nullable CompressionCodec codec, Path data) throws IOException {
        this.job = job;
        this.codec = codec;
        this.data = data;
        // The local fetcher looks for the index beside the data, wherever Hadoop's allocator would put it.
        index = data.suffix(".index");
        segments = new SpillRecord(job.getNumReduceTasks());
        cryptoPadding = CryptoUtils.cryptoPadding(job);
        files = FileSystem.getLocal(job).getRaw();
        out = new FSDataOutputStream(new AlignedOutput(files.create(data, true, BUFFER_BYTES), WRITE_BYTES), null);
    }

    /**
     * Links what this class uses of Hadoop's private API. The JVM would do so only at the flush, when it is too late for
     * the task to take another collector.
     *
     * @throws LinkageError if something is missing
     */
    @SuppressWarnings("ReturnValueIgnored") // only a failure matters
    static void checkHadoop() {
        Class<?> conf = Configuration.class;
        Class<?> stream = FSDataOutputStream.class;
        try {
            IntermediateEncryptedStream.class.getMethod("wrapIfNecessary", conf, stream, boolean.class, Path.class);
            IntermediateEncryptedStream.class.getMethod("addSpillIndexFile", Path.class, conf);
            CryptoUtils.class.getMethod("cryptoPadding", conf);
            IFile.Writer.class.getConstructor(
                    conf, stream, Class.class, Class.class, CompressionCodec.class, Counters.Counter.class);
            IFile.Writer.class.getMethod("getOutputStream");
            IFile.Writer.class.getMethod("updateCountersForExternalAppend", long.class);
            SpillRecord.class.getMethod("writeToFile", Path.class, JobConf.class);
        } catch (NoSuchMethodException e) {
            throw new LinkageError("there is no " + e.getMessage(), e);
        }
    }

    /** Appends a block to its partition. Partitions come in ascending order, and empty ones need not come. */
    void write(Block block) throws IOException {
        endSegmentsBefore(block.partition());
        IFile.Writer<?, ?> writer = currentSegment().writer();
        writer.getOutputStream().write(block.array(), 0, block.length());
        writer.updateCountersForExternalAppend(block.length());
    }

    /** Ends the last partitions, writes the index, and returns the size of {@code file.out}. */
    long commit() throws IOException {
        endSegmentsBefore(segments.size());
        long size = out.getPos();
        out.close();
        IntermediateEncryptedStream.addSpillIndexFile(index, job);
        segments.writeToFile(index, job);
        if (!SHUFFLE_PERMISSION.equals(SHUFFLE_PERMISSION.applyUMask(FsPermission.getUMask(job)))) {
            files.setPermission(data, SHUFFLE_PERMISSION);
            files.setPermission(index, SHUFFLE_PERMISSION);
        }
        committed = true;
        return size;
    }

    private Segment currentSegment() throws IOException {
        if (segment == null) {
            long start = out.getPos();
            FSDataOutputStream stream = IntermediateEncryptedStream.wrapIfNecessary(job, out, false, data);
            segment = new Segment(start, stream, new IFile.Writer<>(job, stream, null, null, codec, null));
        }
        return segment;
    }

    private void endSegmentsBefore(int next) throws IOException {
        for (; partition < next; partition++) {
            Segment ending = currentSegment();
            segment = null;
            ending.writer().close();
            if (ending.stream() != out) {
                ending.stream().close();
            }
            segments.putIndex(
                    new IndexRecord(
                            ending.start(),
                            ending.writer().getRawLength() + cryptoPadding,
                            ending.writer().getCompressedLength() + cryptoPadding),
                    partition);
        }
    }

    @Override
    public void close() throws IOException {
        if (!committed) {
            try {
                out.close();
            } finally {
                files.delete(data, false);
                files.delete(index, false);
            }
        }
    }
}
