package io.ringsort.mapreduce.internal.task;

import io.ringsort.mapreduce.CacheFile;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.TaskContext;
import java.io.IOException;
import java.io.InputStream;

/** What a runner gives to one attempt at a task. Combiners call it from the sort's threads too. */
public interface TaskHost extends JobContext {
    /** Returns the host of the task that lent {@code task}. Unlike that context, it may be called from any thread. */
    static TaskHost of(TaskContext task) {
        if (task instanceof TaskScope scope) {
            return scope.host;
        }
        throw new IllegalArgumentException("a format must be given its task's own context, not a "
                + task.getClass().getName());
    }

    /** Adds to a counter of the job. Tasks call it in batches. */
    void count(String group, String name, long amount);

    /** Reports that the task is alive, and for a map task how much of its split is done, from 0 to 1. */
    default void progress(double fraction) {}

    /** Reports that the task is alive. Any thread may call it. */
    default void heartbeat() {}

    /** Throws if the task should stop. It is called for every record, so it must be cheap. */
    default void checkCancelled() {}

    /** May start a sync in the background of a file that has several new megabytes, and may still be open. */
    default void startSync(String file) {}

    /** Opens the stored bytes of a cache file, which a cluster may have copied to the task's machine. */
    default InputStream openCacheFile(CacheFile<?> file) throws IOException {
        return files().open(file.path(), 0);
    }
}
