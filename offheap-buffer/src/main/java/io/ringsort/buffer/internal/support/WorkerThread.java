package io.ringsort.buffer.internal.support;

import java.io.IOException;

/**
 * A thread of Ringsort's own. It puts interrupts off for the length of a step, and so need not wait for the {@link UninterruptibleMapper}
 * to be given a core.
 */
public class WorkerThread extends Thread {
    /** Not the thread's own monitor, which others may hold. */
    private final Object lock = new Object();

    // Guarded by the lock.
    private boolean inStep;
    private boolean putOff;

    public WorkerThread(Runnable work, String name) {
        super(work, name);
    }

    @Override
    public final void interrupt() {
        synchronized (lock) {
            if (inStep) {
                putOff = true;
            } else {
                super.interrupt();
            }
        }
    }

    /** Only this thread may call it. */
    final <T> T uninterruptibly(UninterruptibleMapper.Step<T> step) throws IOException {
        synchronized (lock) {
            inStep = true;
            putOff = Thread.interrupted();
        }
        try {
            return step.run();
        } finally {
            synchronized (lock) {
                inStep = false;
                if (putOff) {
                    super.interrupt();
                }
            }
        }
    }
}
