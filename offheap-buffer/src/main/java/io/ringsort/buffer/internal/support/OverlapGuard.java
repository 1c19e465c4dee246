package io.ringsort.buffer.internal.support;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Guards what belongs to one thread at a time. A second caller is refused before it has touched anything, so misuse
 * gives an exception and never a wrong record.
 */
public final class OverlapGuard {
    private final AtomicInteger taken = new AtomicInteger();

    /** Returns false if a call is under way. Otherwise the caller must {@link #leave}. */
    public boolean tryEnter() {
        return taken.compareAndSet(0, 1);
    }

    public void leave() {
        taken.setRelease(0);
    }
}
