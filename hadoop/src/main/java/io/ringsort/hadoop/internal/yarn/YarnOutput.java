package io.ringsort.hadoop.internal.yarn;

import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/** Gives Hadoop a Ringsort job's committer. The tasks write their files themselves, so its writer has nothing to do. */
final class YarnOutput extends NullOutputFormat<Object, Object> {
    @Override
    public OutputCommitter getOutputCommitter(TaskAttemptContext context) {
        return new YarnCommitter();
    }
}
