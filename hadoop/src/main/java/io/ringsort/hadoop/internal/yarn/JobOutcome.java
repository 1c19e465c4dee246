package io.ringsort.hadoop.internal.yarn;

import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.internal.output.OutputCommitter;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Decides whether a job has committed, alike in the application master and in the submitter. Hadoop's state cannot tell:
 * a job that is killed or loses its master just after its commit is KILLED or FAILED, and with no history server any job
 * whose master has left in good order is SUCCEEDED. So the master leaves notes in the job's status directory.
 */
final class JobOutcome {
    /** The output directory is this job's, so a {@code _SUCCESS} in it is too. */
    private static final String PLACED = "placed";

    /** The job will never commit, and its formats have heard so. */
    private static final String ABORTED = "aborted";

    private final Configuration conf;
    private final StatusDirectory statusDirectory;
    private final OutputCommitter committer;

    JobOutcome(Configuration conf, OutputCommitter committer) {
        this.conf = conf;
        this.committer = committer;
        statusDirectory = new StatusDirectory(conf);
    }

    void commit() throws IOException {
        committer.placeOutput(conf.getInt(MRJobConfig.NUM_MAPS, 0));
        statusDirectory.note(PLACED);
        committer.markSuccess();
    }

    boolean isAborted() throws IOException {
        return statusDirectory.hasNote(ABORTED);
    }

    /** Returns whether the notes confirm a success that Hadoop reports. It ignores the output, which may have been moved since. */
    boolean confirmsSuccess() throws IOException {
        return statusDirectory.hasNote(PLACED) && !isAborted();
    }

    /**
     * Cleans up after a job that has stopped, and aborts it unless it has committed. It may run again.
     *
     * @param why takes the failures of the clean-up
     * @return whether the job has committed
     */
    boolean settle(JobException why) throws IOException {
        committer.discard(why); // first, so that a master which is still dying cannot commit after the answer
        if (isAborted()) {
            return false;
        }
        if (statusDirectory.hasNote(PLACED) && committer.isMarkedSuccess()) {
            return true;
        }
        committer.abortFormats(why);
        statusDirectory.note(ABORTED);
        return false;
    }
}
