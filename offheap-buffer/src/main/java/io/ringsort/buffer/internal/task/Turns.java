package io.ringsort.buffer.internal.task;

import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Lets a crew's threads into users' code one at a time, if that code asks for it, while they do the rest side by side. */
public final class Turns {
    private final @Nullable ReentrantLock lock;
    private final Crew crew;

    public Turns(boolean oneAtATime, Crew crew) {
        lock = oneAtATime ? new ReentrantLock() : null;
        this.crew = crew;
    }

    public boolean oneAtATime() {
        return lock != null;
    }

    /** Returns what {@code work} does. That must not wait for the crew, whose other threads may all be waiting here. */
    public int take(IntSupplier work) {
        if (lock == null) {
            return work.getAsInt();
        }
        lock.lock();
        try {
            crew.check();
            return work.getAsInt();
        } finally {
            lock.unlock();
        }
    }
}
