package io.ringsort.hadoop;

import io.ringsort.hadoop.internal.format.FormatInput;
import io.ringsort.hadoop.internal.format.Instances;
import io.ringsort.mapreduce.InputFormat;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/**
 * Reads a job's input with any {@code InputFormat} of Hadoop's new API, under any runner.
 *
 * <pre>{@code Job.reading(HadoopInput.of(new SequenceFileInputFormat<Text, LongWritable>(), conf, "counts"))}</pre>
 *
 * <p>The format gets a copy of the configuration. On YARN, what your code has set in it is laid over the job's own. The mapper
 * is lent the objects that the format's reader returns, and the reader may overwrite them once the call has returned.
 *
 * <p>Splits keep their hosts, the format's counters join the job's, and a failure names the file and the split. A file
 * that is shortened or replaced under the job fails it, but the format may read on into what was appended.
 */
public final class HadoopInput {
    private HadoopInput() {}

    /**
     * Reads with the class of {@code format}, of which each task makes an instance of its own, as Hadoop does.
     *
     * @param paths files, directories and globs, as Hadoop resolves them; none if the configuration says what to read
     * @throws IllegalArgumentException if a constructor that takes nothing does not make the same format
     */
    public static <K, V> InputFormat<K, V> of(
            org.apache.hadoop.mapreduce.InputFormat<K, V> format, Configuration conf, String... paths) {
        return of(Instances.like(format), conf, paths);
    }

    /** As above, with a new format from {@code formats} at each call, for one whose constructor takes arguments. */
    public static <K, V> InputFormat<K, V> of(
            Supplier<? extends org.apache.hadoop.mapreduce.InputFormat<K, V>> formats,
            Configuration conf,
            String... paths) {
        return new FormatInput<>(formats, conf, List.of(paths));
    }
}
