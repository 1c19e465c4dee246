package io.ringsort.hadoop.internal.task;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.ringsort.buffer.internal.support.Uninterruptibly;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * A thread that looks in on the sort a few times within the task's timeout. It spares each record the cost of telling
 * Hadoop about itself, while a mapper that emits one record a minute still shows progress.
 */
final class ProgressReporter {
    private static final long MAX_INTERVAL_MILLIS = 1000;

    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Thread thread;

    ProgressReporter(JobConf job, ThreadFactory threads, Runnable beat) {
        long timeout = job.getLong(MRJobConfig.TASK_TIMEOUT, 0);
        long interval = timeout > 0 ? Math.min(MAX_INTERVAL_MILLIS, timeout / 10 + 1) : MAX_INTERVAL_MILLIS;
        thread = threads.newThread(() -> {
            try {
                while (!stopped.await(interval, MILLISECONDS)) {
                    beat.run();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        thread.setName("ringsort-progress");
    }

    void start() {
        thread.start();
    }

    /** Returns once the thread has ended, unless it is the caller. */
    void stop() {
        stopped.countDown();
        Uninterruptibly.join(thread, null);
    }
}
