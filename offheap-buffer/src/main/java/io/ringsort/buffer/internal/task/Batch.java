package io.ringsort.buffer.internal.task;

import io.ringsort.buffer.internal.spi.Phase;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Numbered pieces of work, which any threads take in turn. Taking one needs no lock. */
final class Batch {
    /** A batch is run only by a thread that asks for its rank or a lower one; see {@link WorkerPool}. */
    final long rank;

    final Phase phase;

    /** Whether workers must leave it to a thread that has called the sort. */
    final boolean needsCaller;

    private final int count;
    private final IntConsumer body;
    private final AtomicInteger next = new AtomicInteger();
    private final AtomicInteger unfinished;

    Batch(long rank, Phase phase, int count, IntConsumer body) {
        this(rank, phase, count, body, false);
    }

    static Batch forCaller(long rank, Phase phase, Runnable step) {
        return new Batch(rank, phase, 1, only -> step.run(), true);
    }

    private Batch(long rank, Phase phase, int count, IntConsumer body, boolean needsCaller) {
        this.needsCaller = needsCaller;
        this.rank = rank;
        this.phase = phase;
        this.count = count;
        this.body = body;
        unfinished = new AtomicInteger(count);
    }

    boolean hasUnclaimed() {
        return next.get() < count;
    }

    /** Runs the next piece, if one is left. A piece that throws never counts as finished. */
    void runNext() {
        int index = next.getAndIncrement();
        if (index < count) {
            body.accept(index);
            unfinished.decrementAndGet();
        }
    }

    boolean isDone() {
        return unfinished.get() == 0;
    }
}
