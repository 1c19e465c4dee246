package io.ringsort.hadoop.internal.task;

import io.ringsort.buffer.internal.support.WorkerThread;
import java.io.IOException;
import java.security.PrivilegedAction;
import java.util.concurrent.ThreadFactory;
import org.apache.hadoop.security.UserGroupInformation;

/** Makes daemon threads that run as the task's user, whom new threads no longer inherit from JDK 24 on. */
public final class TaskThreads implements ThreadFactory {
    private final UserGroupInformation user;
    private final ClassLoader jobLoader = Thread.currentThread().getContextClassLoader();

    public TaskThreads() throws IOException {
        user = UserGroupInformation.getCurrentUser();
    }

    /** Returns whether the caller is one of these threads. */
    public static boolean isCurrent() {
        return Thread.currentThread() instanceof Worker;
    }

    @Override
    public Thread newThread(Runnable work) {
        PrivilegedAction<Runnable> action = () -> {
            work.run();
            return work;
        };
        Thread thread = new Worker(() -> user.doAs(action));
        thread.setDaemon(true);
        thread.setContextClassLoader(jobLoader);
        return thread;
    }

    private static final class Worker extends WorkerThread {
        Worker(Runnable work) {
            super(work, "ringsort-worker");
        }
    }
}
