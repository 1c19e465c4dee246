package io.ringsort.buffer.internal.collect;

import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.buffer.internal.support.OverlapGuard;
import io.ringsort.buffer.internal.task.CallbackLock;
import io.ringsort.buffer.internal.task.Lifecycle;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes one thread's records into a {@link Frame}, and passes the {@link Lifecycle} only to publish that. */
public final class FrameCollector implements Collector {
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
    public FrameCollector(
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

    @Override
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

    @Override
    public void unlock() {
        if (excludesSpills) {
            ringWriter.callbackLock().release();
        }
        users.leave();
    }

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

    @Override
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

    @Override
    public void commit(int partition) {
        Entries.checkPartition(partition, partitions);
        if (closed) { // by the codec, in the middle of this record
            adoptThread();
        }
        if (frame.commit(partition)) {
            publish();
        }
    }

    @Override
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
