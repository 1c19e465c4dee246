package io.ringsort.hadoop.internal.format;

import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.RecordWriter;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** One attempt's writer and committer, called in the order of Hadoop's task. */
final class FormatWriter<K, V> implements RecordWriter<K, V> {
    private final Destination<K, V> to;
    private final String file;
    private final Counter bytesWritten;

    /** Null before the first record, whose classes it may need, and once it is closed or has failed to open. */
    private org.apache.hadoop.mapreduce.@Nullable RecordWriter<K, V> writer;

    private boolean started;
    private long bytes;

    private FormatWriter(Destination<K, V> to, String file, Counter bytesWritten) {
        this.to = to;
        this.file = file;
        this.bytesWritten = bytesWritten;
    }

    /** @param file where the user expects the records, for failures */
    static <K, V> FormatWriter<K, V> open(Destination<K, V> to, String file, Counter bytesWritten)
            throws IOException, InterruptedException {
        FormatWriter<K, V> writer = new FormatWriter<>(to, file, bytesWritten);
        try {
            to.committer().setupTask(to.context());
        } catch (Throwable e) {
            Cleanup.after(e, writer::abort);
            throw e;
        }
        return writer;
    }

    @Override
    public void write(K key, V value) {
        try {
            if (!started) {
                setClassIfUnset(MRJobConfig.OUTPUT_KEY_CLASS, key);
                setClassIfUnset(MRJobConfig.OUTPUT_VALUE_CLASS, value);
                start();
            }
            Objects.requireNonNull(writer).write(key, value);
        } catch (IOException | InterruptedException | RuntimeException e) {
            throw FormatFailures.at("cannot write " + file, e);
        }
    }

    private void setClassIfUnset(String property, @Nullable Object example) {
        Configuration conf = to.context().getConfiguration();
        if (example instanceof Writable && conf.get(property) == null) {
            conf.set(property, example.getClass().getName());
        }
    }

    private void start() throws IOException, InterruptedException {
        started = true;
        writer = to.format().getRecordWriter(to.context());
    }

    @Override
    public void close() {
        try {
            if (!started) {
                start(); // a task with no records has its file too
            }
            org.apache.hadoop.mapreduce.RecordWriter<K, V> open = writer;
            writer = null;
            if (open != null) {
                open.close(to.context());
                bytes = to.ownBytes();
                bytesWritten.add(bytes);
            }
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
