package io.ringsort.buffer.internal.collect;

import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.task.CallbackLock;
import io.ringsort.buffer.internal.task.Lifecycle;
import io.ringsort.buffer.internal.task.OverlapGuard;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's way into a buffer: begin, write the key, end the key, write the value, commit. A record that is refused,
 * or never committed, leaves the collector as it was.
 */
public final class Collector implements ObjectSink, AutoCloseable {
    /** Small enough to stay in cache until it is copied. */
    private static final int MAX_FRAME_CHARGE = 128 << 10;

    private final RingWriter ringWriter;
    private final Lifecycle lifecycle;
    private final Runnable whenClosed;
    private final int partitions;

    private final Frame frame;
    private final OverlapGuard users = new OverlapGuard();

    /** Whether {@link #lock} must also keep a spill out of users' code. */
    private final boolean excludesSpills;

    /** Made in advance, so that a full heap cannot come between a record's commit and the gate. */
    private final Supplier<Frame> publication = this::publishInside;

    /** The thread that may add without further checks. It is null while a frame is published, to catch callbacks. */
    private @Nullable Thread owner;

    private boolean closed;

    /** @param isOwners false for a producer's, whose user has asked for another thread */
    public Collector(
            RingWriter ringWriter,
            FrameFactory frames,
            int partitions,
            Lifecycle lifecycle,
            boolean isOwners,
            Runnable whenClosed) {
        this.ringWriter = ringWriter;
        excludesSpills = isOwners && ringWriter.spillsTakeTurns();
        this.lifecycle = lifecycle;
        this.whenClosed = whenClosed;
        this.partitions = partitions;

        int frameCharge = (int) Math.min(ringWriter.spillThreshold() / 16, MAX_FRAME_CHARGE);
        frame = frames.newFrame(frameCharge, ringWriter::append);
    }

    /**
     * Keeps other callers out until {@link #unlock}. A door that users call puts this round each record, since they may
     * call it from two threads by mistake.
     */
    public void lock() {
        if (owner != Thread.currentThread()) { // or a callback could keep the rightful caller out
            lifecycle.refuseCallback();
        }
        if (!users.tryEnter()) {
            throw new IllegalStateException("a record was added while another was being written, by a codec or by a"
                    + " second thread; each thread needs a producer of its own");
        }
        if (excludesSpills) {
            excludeSpills();
        }
    }

    private void excludeSpills() {
        try {
            CallbackLock callbacks = ringWriter.callbackLock();
            if (callbacks.isExclusive()) {
                callbacks.acquire();
            }
        } catch (RuntimeException | Error e) {
            users.leave();
            throw e;
        }
    }

    public void unlock() {
        if (excludesSpills) {
            ringWriter.callbackLock().release();
        }
        users.leave();
    }

    /** Starts a record, and returns where to write it: the same sink each time. */
    @Override
    public ByteSink begin() {
        if (owner != Thread.currentThread() || lifecycle.isStopped()) {
            adoptThread();
        }
        return frame.begin();
    }

    private void adoptThread() {
        lifecycle.refuseCallback();
        lifecycle.checkOpen();
        if (closed) {
            throw new IllegalStateException(
                    "no record can be added once the result was asked for, or through a producer that is closed");
        }
        owner = Thread.currentThread();
    }

    @Override
    public boolean admits(Object key) {
        if (frame.admits(key)) {
            return true;
        }
        if (frame.hasDroppedMany()) {
            publish();
        }
        return false;
    }

    public void endKey() {
        frame.endKey();
    }

    @Override
    public void endCheckedKey() {
        frame.endCheckedKey();
    }

    @Override
    public void commit() {
        commit(0);
    }

    public void commit(int partition) {
        Entries.checkPartition(partition, partitions);
        if (closed) { // by the codec, in the middle of this record
            adoptThread();
        }
        if (frame.commit(partition)) {
            publish();
        }
    }

    /**
     * Adds a short text and a {@code long} to partition 0, as their built-in codecs would write them, or returns false. That is the
     * record of every job that counts, and no user's code runs for it, so it needs none of the steps that guard against such code.
     */
    public boolean tryAddCount(Text key, long value) {
        if (owner != Thread.currentThread() || lifecycle.isStopped() || !frame.takesCount(key)) {
            return false;
        }
        if (frame.addCount(key, value)) {
            publish();
        }
        return true;
    }

    private void publish() {
        owner = null;
        lifecycle.call(publication);
    }

    private Frame publishInside() {
        frame.publish();
        if (closed) {
            frame.finish();
            whenClosed.run();
        }
        return frame;
    }

    /** Hands over the last records. After a failure it does nothing, because that was thrown or will be. */
    @Override
    public void close() {
        if (lifecycle.isStopped()) {
            return;
        }
        lock();
        try {
            if (!closed) {
                closed = true;
                publish();
            }
        } finally {
            unlock();
        }
    }
}
