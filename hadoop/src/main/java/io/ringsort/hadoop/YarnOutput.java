package io.ringsort.hadoop;

import io.ringsort.mapreduce.JobException;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/**
 * Has the application master set up, commit and abort a Ringsort job's output. Tasks write and commit their own files,
 * and the first attempt to do so wins.
 */
final class YarnOutput extends NullOutputFormat<Object, Object> {
    @Override
    public OutputCommitter getOutputCommitter(TaskAttemptContext context) {
        return new Committer();
    }

    private static final class Committer extends OutputCommitter {
        @Override
        public void setupJob(JobContext job) throws IOException {
            step(job, committer -> committer.setUpJob());
        }

        @Override
        public void commitJob(JobContext job) throws IOException {
            step(job, committer -> committer.commitJob());
        }

        @Override
        public void abortJob(JobContext job, JobStatus.State state) throws IOException {
            JobException why = new JobException("the job ended as " + state);
            step(job, committer -> committer.abortJob(why));
            if (why.getSuppressed().length > 0) {
                throw new IOException("cannot clean up after the job", why);
            }
        }

        private static void step(JobContext job, Consumer<io.ringsort.mapreduce.internal.OutputCommitter> step)
                throws IOException {
            Configuration conf = job.getConfiguration();
            new FailureBox(conf)
                    .guard(
                            FailureBox.WHOLE_JOB,
                            () -> step.accept(ShippedJob.load(conf).committer(new YarnHost(conf))));
        }

        @Override
        public void setupTask(TaskAttemptContext task) {}

        @Override
        public boolean needsTaskCommit(TaskAttemptContext task) {
            return false;
        }

        @Override
        public void commitTask(TaskAttemptContext task) {}

        @Override
        public void abortTask(TaskAttemptContext task) {}
    }
}
