package io.ringsort.hadoop;

import io.ringsort.hadoop.internal.format.FormatOutput;
import io.ringsort.hadoop.internal.format.Instances;
import io.ringsort.mapreduce.OutputFormat;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/**
 * Writes a job's output with any {@code OutputFormat} of Hadoop's new API, under any runner.
 *
 * <pre>{@code .writing(HadoopOutput.to(new SequenceFileOutputFormat<Text, LongWritable>(), conf, "counts"))}</pre>
 *
 * <p>The format's committer hears each step of Hadoop's protocol, but its output path is in the job's staging directory. So
 * its files appear all at once, with {@code _SUCCESS} last. What it writes elsewhere, as to a database, is as atomic as that
 * committer makes it.
 *
 * <p>The configuration is treated as by {@link HadoopInput}. As in Hadoop, it must name the output's key and value
 * classes for a format that stores them, such as that of SequenceFiles.
 *
 * <p>The committer must not record its output path, since that is renamed. If the format writes elsewhere, the
 * directory gets only {@code _SUCCESS}. To change what is written, wrap Hadoop's format and not this one. A
 * {@code DividedOutput} needs a {@code FileOutputCommitter}, as Parquet, Avro and SequenceFiles have, and keeps every
 * directory's writer open.
 */
public final class HadoopOutput {
    private HadoopOutput() {}

    /**
     * Writes with the class of {@code format}, of which each task makes an instance of its own, as Hadoop does.
     *
     * @param directory one that does not exist yet, as Hadoop resolves it. A format that writes no files leaves only
     *     {@code _SUCCESS} there
     * @throws IllegalArgumentException if a constructor that takes nothing does not make the same format
     */
    public static <K, V> OutputFormat<K, V> to(
            org.apache.hadoop.mapreduce.OutputFormat<K, V> format, Configuration conf, String directory) {
        return to(Instances.like(format), conf, directory);
    }

    /** As above, with a new format from {@code formats} at each call, for one whose constructor takes arguments. */
    public static <K, V> OutputFormat<K, V> to(
            Supplier<? extends org.apache.hadoop.mapreduce.OutputFormat<K, V>> formats,
            Configuration conf,
            String directory) {
        return new FormatOutput<>(formats, conf, directory);
    }
}
