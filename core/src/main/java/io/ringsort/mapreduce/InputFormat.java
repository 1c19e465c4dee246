package io.ringsort.mapreduce;

import java.io.IOException;
import java.util.List;

/**
 * Divides an input among map tasks, and reads its records. {@link TextInput} and {@link FixedLengthInput} are built in;
 * {@link InputFiles} lists and divides files for a format of your own. A format is called from several threads at once.
 *
 * <p>A format that reaches files through {@link JobContext#files} also works on HDFS, and on a store in memory that a
 * test gives to {@code LocalRunner.submit(job, store)}.
 *
 * @param <K> the keys that it reads
 * @param <V> the values that it reads
 */
public interface InputFormat<K, V> {
    /** Returns a split for each map task, in the order of the input. It runs at submission: throw to refuse the job. */
    List<Split> splits(JobContext job) throws IOException;

    /** Opens one range of a split. Between them, the ranges of a file must give each of its records exactly once. */
    RecordReader<K, V> open(Split.Range range, TaskContext task) throws IOException;
}
