package io.ringsort.hadoop.internal.format;

import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.RecordWriter;
import java.io.IOException;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** One attempt's writer and committer, called in the order of Hadoop's task. */
final class FormatWriter<K, V> implements RecordWriter<K, V> {
    private static final String CLASSES = " with the classes that " + MRJobConfig.OUTPUT_KEY_CLASS + " and "
            + MRJobConfig.OUTPUT_VALUE_CLASS + " name";

    private final Destination<K, V> to;
    private final String file;
    private final Counter bytesWritten;
    private final org.apache.hadoop.mapreduce.RecordWriter<K, V> writer;
    private long bytes;

    private FormatWriter(Destination<K, V> to, String file, Counter bytesWritten)
            throws IOException, InterruptedException {
        this.to = to;
        this.file = file;
        this.bytesWritten = bytesWritten;
        writer = to.format().getRecordWriter(to.context());
    }

    /** @param file where the user expects the records, for failures */
    static <K, V> FormatWriter<K, V> open(Destination<K, V> to, String file, Counter bytesWritten)
            throws IOException, InterruptedException {
        try {
            to.committer().setupTask(to.context());
            return new FormatWriter<>(to, file, bytesWritten);
        } catch (Throwable e) {
            Cleanup.after(e, () -> to.committer().abortTask(to.context()));
            throw e;
        }
    }

    @Override
    public void write(K key, V value) {
        try {
            writer.write(key, value);
        } catch (IOException | InterruptedException | RuntimeException e) {
            boolean isOfClass =
                    String.valueOf(e.getMessage()).matches("wrong (key|value) class.*"); // a SequenceFile's words
            throw FormatFailures.at("cannot write " + file + (isOfClass ? CLASSES : ""), e);
        }
    }

    @Override
    public void close() {
        try {
            writer.close(to.context());
            bytes = to.ownBytes();
            bytesWritten.add(bytes);
        } catch (IOException | InterruptedException | RuntimeException e) {
            throw FormatFailures.at("cannot write " + file, e);
        }
    }

    /** The committer's renames are not trusted either. */
    @Override
    public void commit() {
        try {
            if (to.committer().needsTaskCommit(to.context())) {
                to.committer().commitTask(to.context());
            }
            if (!to.isShared()) {
                to.tidy();
            }
            long committed = to.ownBytes();
            if (committed < bytes) {
                throw new IOException("the committer left " + committed + " bytes, but " + bytes + " were written");
            }
        } catch (IOException | InterruptedException | RuntimeException e) {
            throw FormatFailures.at(file, e);
        }
    }

    @Override
    public void abort() {
        try {
            to.committer().abortTask(to.context());
        } catch (IOException | InterruptedException | RuntimeException e) {
            throw FormatFailures.at("cannot abort " + file, e);
        }
    }
}
