package io.ringsort.hadoop.internal.format;

import io.ringsort.hadoop.internal.yarn.HadoopFileStore;
import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.RecordReader;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.internal.input.ExternalReader;
import io.ringsort.mapreduce.internal.store.FileVersion;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** The records of one of Hadoop's splits. It initializes their reader at the first, so that one which fails there is closed too. */
final class FormatReader<K, V> implements RecordReader<K, V>, ExternalReader {
    private final org.apache.hadoop.mapreduce.RecordReader<K, V> reader;
    private final TaskAttemptContext context;
    private final ShippedSplit shipped;
    private final Split.Range range;
    private final HadoopFileStore store;
    private final Counter bytesRead;

    /** The number of the current record, from 1. */
    private long number;

    private boolean ended;
    private @Nullable K key;
    private @Nullable V value;

    FormatReader(
            org.apache.hadoop.mapreduce.RecordReader<K, V> reader,
            TaskAttemptContext context,
            ShippedSplit shipped,
            Split.Range range,
            HadoopFileStore store,
            Counter bytesRead) {
        this.reader = reader;
        this.context = context;
        this.shipped = shipped;
        this.range = range;
        this.store = store;
        this.bytesRead = bytesRead;
    }

    static String describe(Split.Range range) {
        return "the split " + range.file() + ":" + range.start() + "+" + range.length();
    }

    @Override
    public boolean next() throws IOException {
        try {
            if (number++ == 0) {
                reader.initialize(shipped.split(), context);
            }
            if (!reader.nextKeyValue()) {
                end();
                return false;
            }
            key = reader.getCurrentKey();
            value = reader.getCurrentValue();
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw (IOException) new InterruptedIOException().initCause(e);
        }
    }

    private void end() throws IOException {
        close();
        for (FileVersion version : shipped.versions().values()) {
            try {
                version.check(store);
            } catch (IOException e) {
                throw FormatFailures.at(version.file(), e);
            }
        }
        bytesRead.add(shipped.versions().isEmpty() ? 0 : range.length());
    }

    @Override
    @SuppressWarnings("NullAway") // a format may have no keys, as Parquet's has not
    public K key() {
        return key;
    }

    @Override
    @SuppressWarnings("NullAway") // or no values
    public V value() {
        return value;
    }

    @Override
    public long offset() {
        return range.start();
    }

    /** A reader of combined files names the current one in its configuration. */
    @Override
    public String file() {
        return shipped.versions().size() > 1
                ? context.getConfiguration().get(MRJobConfig.MAP_INPUT_FILE, range.file())
                : range.file();
    }

    @Override
    public double progress() {
        try {
            float fraction = reader.getProgress();
            return fraction > 0 ? Math.min(1, fraction) : 0; // an empty split's may be NaN
        } catch (IOException | InterruptedException e) {
            throw FormatFailures.at("cannot tell its progress", e);
        }
    }

    @Override
    public String describePlace() {
        String file = ended || file().equals(range.file()) ? "" : ", in " + file();
        return (ended ? "at the end" : "at record " + number) + " of " + describe(range) + file;
    }

    @Override
    public void close() throws IOException {
        if (!ended) {
            ended = true;
            reader.close();
        }
    }
}
