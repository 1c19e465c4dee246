package io.ringsort.hadoop.internal.yarn;

import static java.util.Objects.requireNonNull;

import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.internal.output.OutputCommitter;
import io.ringsort.mapreduce.internal.output.TaskOutput;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;

/**
 * Commits a Ringsort job by Hadoop's protocol. The application master has one instance, for the job, and each attempt has
 * its own, which commits when the master allows it. The job's steps hold the monitor, because on a kill the master
 * interrupts a commit and aborts from another thread without waiting.
 */
final class YarnCommitter extends org.apache.hadoop.mapreduce.OutputCommitter {
    private enum Stage {
        NEW,
        RUNNING,
        COMMITTED,
        ABORTED
    }

    private Stage stage = Stage.NEW;

    /** Null until it is needed. It is kept, so that the job's formats are the same objects at every step. */
    private @Nullable OutputCommitter committer;

    /** Null in the master, and until the task has run. Only the task's thread uses it. */
    private @Nullable TaskOutput output;

    /** Leaves an attempt's output for Hadoop to commit or abort. */
    static void setOutput(TaskInputOutputContext<?, ?, ?, ?> task, TaskOutput output) {
        ((YarnCommitter) task.getOutputCommitter()).output = output;
    }

    @Override
    public void setupTask(TaskAttemptContext task) {}

    @Override
    public boolean needsTaskCommit(TaskAttemptContext task) {
        return output != null && output.needsCommit();
    }

    @Override
    public void commitTask(TaskAttemptContext task) throws IOException {
        new StatusDirectory(task.getConfiguration()).guard(task, requireNonNull(output)::commit);
    }

    /** Runs in a task that has failed, if it still can, and in the master for every attempt that failed or was killed. */
    @Override
    public void abortTask(TaskAttemptContext task) throws IOException {
        if (output == null) {
            committerOf(task).discardAttempt(task.getTaskAttemptID().toString());
        } else {
            JobException why = new JobException(task.getTaskAttemptID() + " was aborted");
            output.abort(why);
            checkCleanedUp(why);
        }
    }

    @Override
    public synchronized void setupJob(JobContext job) throws IOException {
        checkNotAborted(job);
        stage = Stage.RUNNING;
        new StatusDirectory(job.getConfiguration())
                .guard(StatusDirectory.WHOLE_JOB, () -> committerOf(job).setUpJob());
    }

    @Override
    public synchronized void commitJob(JobContext job) throws IOException {
        checkNotAborted(job);
        new StatusDirectory(job.getConfiguration())
                .guard(StatusDirectory.WHOLE_JOB, () -> outcomeOf(job).commit());
        stage = Stage.COMMITTED;
    }

    /** The abort may have been that of an earlier master, which died before it could end the job. */
    private void checkNotAborted(JobContext job) throws IOException {
        if (stage == Stage.ABORTED || outcomeOf(job).isAborted()) {
            throw new IOException("the job has been aborted");
        }
    }

    @Override
    public synchronized void abortJob(JobContext job, JobStatus.State state) throws IOException {
        if (stage == Stage.COMMITTED || stage == Stage.ABORTED) {
            return;
        }
        JobException why = new JobException("the job ended as " + state);
        if (isChangeOfMaster(job, state)) {
            committerOf(job).discard(why);
        } else {
            stage = Stage.ABORTED;
            outcomeOf(job).settle(why);
        }
        checkCleanedUp(why);
    }

    /**
     * A master also "aborts" a job that may go on, to be rid of its files: whenever its JVM exits, and before it sets up a
     * job that it has taken over. If no other master follows, the submitter does the rest.
     */
    private boolean isChangeOfMaster(JobContext job, JobStatus.State state) {
        boolean takingOver = stage == Stage.NEW
                && state == JobStatus.State.FAILED
                && job.getConfiguration().getInt(MRJobConfig.APPLICATION_ATTEMPT_ID, 1) > 1;
        return takingOver || ShutdownHookManager.get().isShutdownInProgress();
    }

    private static void checkCleanedUp(JobException why) throws IOException {
        if (why.getSuppressed().length > 0) {
            throw new IOException("cannot clean up", why);
        }
    }

    private JobOutcome outcomeOf(JobContext job) {
        return new JobOutcome(job.getConfiguration(), committerOf(job));
    }

    private synchronized OutputCommitter committerOf(JobContext job) {
        if (committer == null) {
            Configuration conf = job.getConfiguration();
            committer = ShippedJob.load(conf).committer(new YarnHost(conf));
        }
        return committer;
    }
}
