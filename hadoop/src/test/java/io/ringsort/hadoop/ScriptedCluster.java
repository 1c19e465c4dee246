package io.ringsort.hadoop;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.AMFeedback;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.TaskStatus;
import org.apache.hadoop.mapred.TaskUmbilicalProtocol;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobPriority;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.apache.hadoop.mapreduce.split.SplitMetaInfoReader;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * A cluster that takes a map-only job and does nothing until a test says so. The tasks are Hadoop's own, so they speak its
 * protocol; the test plays the application master, and chooses what the submitter is told.
 */
final class ScriptedCluster extends LocalJobRunner {
    static final String FRAMEWORK = "scripted";

    private static final ThreadLocal<ScriptedCluster> SUBMITTED = new ThreadLocal<>();

    final CountDownLatch killRequested = new CountDownLatch(1);

    private final Semaphore polls = new Semaphore(0);
    private JobID id;
    private Path submission;
    private volatile JobStatus.State state = JobStatus.State.RUNNING;
    private volatile float progress;
    private volatile Counters counters = new Counters();

    /** Hadoop finds this as a service. */
    public static final class Provider extends ClientProtocolProvider {
        @Override
        public ClientProtocol create(Configuration conf) throws IOException {
            return FRAMEWORK.equals(conf.get(MRConfig.FRAMEWORK_NAME)) ? new ScriptedCluster(conf) : null;
        }

        @Override
        public ClientProtocol create(InetSocketAddress address, Configuration conf) {
            return null;
        }

        @Override
        public void close(ClientProtocol client) {}
    }

    private ScriptedCluster(Configuration conf) throws IOException {
        super(conf);
    }

    /** Returns the cluster that this thread last submitted a job to. */
    static ScriptedCluster current() {
        return SUBMITTED.get();
    }

    @Override
    public JobStatus submitJob(JobID job, String directory, Credentials credentials) {
        id = job;
        submission = new Path(directory);
        SUBMITTED.set(this);
        return getJobStatus(job);
    }

    @Override
    public JobStatus getJobStatus(JobID job) {
        polls.release();
        return new JobStatus(job, 1, progress, 0, 0, state, JobPriority.NORMAL, "user", "job", "", "");
    }

    @Override
    public Counters getJobCounters(JobID job) {
        return counters;
    }

    @Override
    public void killJob(JobID job) {
        killRequested.countDown();
    }

    /** Returns once the submitter has heard that all tasks are done, and has read the counters. */
    void reportAllTasksDone() throws InterruptedException {
        progress = 1;
        polls.drainPermits();
        polls.acquire(8); // a round of the submitter's asks for the status more than once
    }

    /** Reports the end as YARN's client does once the master has gone and no history server knows the job. */
    void end(JobStatus.State reported) {
        counters = new Counters();
        state = reported;
    }

    /** Starts an application master; the first has the number 1. */
    Master master(int number) throws Exception {
        return new Master(number);
    }

    final class Master {
        private final JobConf conf = new JobConf(new Path(submission, "job.xml"));
        private final OutputCommitter committer;
        private final TaskAttemptContext context;
        private int attempts;

        private Master(int number) throws Exception {
            conf.setInt(MRJobConfig.APPLICATION_ATTEMPT_ID, number);
            attempts = 1000 * (number - 1);
            context = new TaskAttemptContextImpl(conf, attemptId(0, 0));
            committer = ReflectionUtils.newInstance(context.getOutputFormatClass(), conf)
                    .getOutputCommitter(context);
        }

        private TaskAttemptID attemptId(int task, int attempt) {
            return new TaskAttemptID(new TaskID(id, TaskType.MAP, task), attempt);
        }

        Master setUp() throws IOException {
            committer.setupJob(context);
            return this;
        }

        void commit() throws IOException {
            committer.commitJob(context);
        }

        void abort(JobStatus.State why) throws IOException {
            committer.abortJob(context, why);
        }

        void abort(Attempt attempt) throws IOException {
            committer.abortTask(new TaskAttemptContextImpl(conf, attempt.task.getTaskID()));
        }

        Attempt attempt(int task) throws IOException {
            return new Attempt(new JobConf(conf), attemptId(task, attempts++));
        }
    }

    final class Attempt {
        private final JobConf conf;
        private final MapTask task;

        private Attempt(JobConf conf, TaskAttemptID attempt) throws IOException {
            this.conf = conf;
            int number = attempt.getTaskID().getId();
            var splits = SplitMetaInfoReader.readSplitMetaInfo(id, submission.getFileSystem(conf), conf, submission);
            task = new MapTask(
                    "job.xml",
                    org.apache.hadoop.mapred.TaskAttemptID.downgrade(attempt),
                    number,
                    splits[number].getSplitIndex(),
                    1);
            task.localizeConfiguration(conf);
            task.setConf(conf);
        }

        void run() throws Exception {
            run(() -> {});
        }

        /** Runs the task to its end. {@code beforeCommit} runs while it waits for the master's leave, and may kill it. */
        void run(Runnable beforeCommit) throws Exception {
            AMFeedback known = new AMFeedback();
            known.setTaskFound(true);
            task.run(conf, (TaskUmbilicalProtocol) Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {TaskUmbilicalProtocol.class},
                    (proxy, method, arguments) -> switch (method.getName()) {
                        case "statusUpdate" -> {
                            if (arguments[1] instanceof TaskStatus status && status.getCounters() != null) {
                                counters = new Counters(status.getCounters());
                            }
                            yield known;
                        }
                        case "canCommit" -> {
                            beforeCommit.run();
                            yield true;
                        }
                        default -> null;
                    }));
        }
    }
}
