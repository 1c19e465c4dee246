package io.ringsort.buffer.internal.collect;

import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.ring.CapacityLender;
import io.ringsort.buffer.internal.ring.FrameSink;
import io.ringsort.buffer.internal.ring.FrameWriter;
import io.ringsort.buffer.internal.ring.Ring;
import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.buffer.internal.spi.CallbackPolicy;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.buffer.internal.task.CallbackLock;
import io.ringsort.buffer.internal.task.MemoryShare;
import io.ringsort.buffer.internal.task.WorkerPool;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets any number of threads put frames in the ring, and spills it in the background as it fills. A thread holds the
 * monitor only to claim a stretch, and copies its frame afterwards. Where spills fall depends on the order of the
 * claims and on the settings, never on timing.
 */
public final class RingWriter implements CapacityLender {

    /** The records of one segment on their way to disk, or one record that passes the ring by. */
    private final class Spill {
        /** One for each frame that is still being copied, and one until the segment is sealed. */
        final AtomicInteger awaited = new AtomicInteger(1);

        @Nullable
        Segment segment;

        @Nullable
        Run run;

        volatile boolean ended;

        void arrive() {
            if (awaited.decrementAndGet() == 0) {
                workers.start(Phase.SORT, () -> end(spills.spill(Objects.requireNonNull(segment))));
                if (share.mustSpill()) {
                    workers.insist();
                }
            }
        }

        void end(@Nullable Run result) {
            run = result;
            ended = true;
            retire();
            workers.signal();
        }
    }

    /** @param filled whether the frame has been copied already */
    private record Claim(Spill spill, long offset, boolean filled) {
        static final long PAST_THE_RING = -1;
    }

    private final Ring ring;
    private final Spills spills;
    private final WorkerPool workers;
    private final MemoryShare share;
    private final CollectClock clock;

    // Guarded by this, as the ring is.
    private final ArrayDeque<Spill> underWay = new ArrayDeque<>();
    private Spill open = new Spill();

    /** What tables have of the ring's capacity. */
    private long lent;

    /** How many spills have ended. Written under the monitor; a stalled thread tries again when it grows. */
    private volatile long retired;

    private volatile boolean spilled;

    public RingWriter(Ring ring, Spills spills, WorkerPool workers, Meter meter) {
        this.ring = ring;
        this.spills = spills;
        this.workers = workers;
        clock = new CollectClock(meter);
        share = workers.share();
        share.onPressure(this::yieldMemory);
    }

    long spillThreshold() {
        return ring.threshold();
    }

    /** Returns whether a spill may call users' code on a thread of its own, though not side by side with another. */
    boolean spillsTakeTurns() {
        return workers.callbackLock(true).policy() == CallbackPolicy.ONE_AT_A_TIME;
    }

    CallbackLock callbackLock() {
        return spills.callbackLock();
    }

    CollectClock clock() {
        return clock;
    }

    /** As {@link FrameSink#append}, inside a call or a loop. */
    void append(byte[] frame, int offset, int length, int count) {
        append(frame, offset, length, count, () -> {});
    }

    /** @param whenPlaced runs as soon as the frame's place among the others is fixed */
    void append(byte[] frame, int offset, int length, int count, Runnable whenPlaced) {
        workers.check();
        if (workers.hasWorkForCaller()) {
            clock.stall();
            workers.runWorkForCaller();
            clock.resume(false);
        }
        Claim claim = retrying(
                () -> ring.canEverHold(length, count) ? claim(frame, offset, length, count) : placeOversized(length));
        whenPlaced.run();
        if (claim.offset() == Claim.PAST_THE_RING) {
            claim.spill().end(spills.spillOversized(frame, offset, length));
            return;
        }
        if (!claim.filled()) {
            ring.fill(claim.offset(), frame, offset, length);
        }
        claim.spill().arrive();
    }

    /** Returns a sink whose records enter the ring, for one thread that is inside a call. */
    public BlockSink takingBlocks(Trailer trailer) {
        FrameWriter frames = new FrameWriter(this::append, trailer, 2 * Block.TARGET_BYTES);
        RecordView record = new RecordView();
        return block -> {
            for (int at = 0; at < block.length(); at = record.end()) {
                record.wrap(block.array(), at);
                if (record.end() - at > Block.TARGET_BYTES) { // a large record comes alone
                    frames.flush();
                }
                record.copyTo(frames.begin());
                frames.end(block.partition());
            }
            frames.flush();
        };
    }

    /** Helps with the spills under way until {@code attempt} gives something. */
    private <T> T retrying(Supplier<@Nullable T> attempt) {
        while (true) {
            long changes = share.changes();
            long seen;
            boolean ringIsFull;
            synchronized (this) {
                T result = attempt.get();
                if (result != null) {
                    return result;
                }
                seen = retired;
                ringIsFull = !ring.isDue() && workers.threads() > 1;
            }
            clock.stall();
            CallbackLock lock = callbackLock();
            boolean hadLock = lock.release(); // the spill that frees the memory may need it
            share.makeRoom();
            workers.helpUntil(() -> retired > seen || share.changes() != changes);
            if (hadLock) {
                lock.acquire();
            }
            clock.resume(ringIsFull);
        }
    }

    private @Nullable Claim claim(byte[] frame, int offset, int length, int count) {
        if (!yieldMemory()) {
            return null;
        }
        boolean needsNewSegment = ring.isDue() || !ring.segmentCanTake(length, count);
        if ((needsNewSegment && !trySeal()) || !ring.hasRoomFor(length) || !tryReach(ring.reach(length, count))) {
            return null;
        }
        Claim claim = new Claim(open, ring.claim(length, count), ring.mayGrow());
        if (claim.filled()) {
            ring.fill(claim.offset(), frame, offset, length);
        }
        open.awaited.incrementAndGet();
        if (ring.isDue()) {
            trySeal();
        }
        return claim;
    }

    /** Gets the memory from the pool, and extends the region when no spill is using it. */
    private boolean tryReach(long bytes) {
        Memory memory = ring.memory();
        if (!share.covers(memory.footprint(bytes)) || (bytes > memory.extent() && !underWay.isEmpty())) {
            return false;
        }
        memory.extend(bytes);
        return true;
    }

    /** If the pool wants the ring's memory, takes the next step towards that. Returns whether nothing more is owed. */
    private synchronized boolean yieldMemory() {
        if (share.mustSpill() && trySeal() && underWay.isEmpty()) {
            ring.clear();
            share.release();
        }
        if (!share.mustSpill()) {
            return true;
        }
        workers.insist(); // for a spill that began before the pool asked
        return false;
    }

    @Override
    public synchronized long lendable() {
        return ring.fullCapacity() / 2 - lent;
    }

    public boolean hasSpilled() {
        return spilled;
    }

    @Override
    public boolean tryLend(long bytes) {
        return retrying(() -> bytes > lendable() ? Boolean.FALSE : tryResize(bytes));
    }

    @Override
    public void takeBack(long bytes, boolean now) {
        share.unpin(bytes);
        synchronized (this) {
            lent -= bytes;
        }
        if (now) {
            retrying(() -> tryResize(0));
        }
    }

    /** Returns null while spills are in the way. A sort that has not spilled yet is never made to. */
    private @Nullable Boolean tryResize(long moreLent) {
        long capacity = ring.fullCapacity() - lent - moreLent;
        if (!ring.canResize(capacity) && !hasSpilled()) {
            return false;
        }
        if ((!ring.canResize(capacity) && !trySeal()) || !underWay.isEmpty()) {
            return null;
        }
        if (moreLent > 0 && !share.tryPin(moreLent)) {
            return false;
        }
        while (open.awaited.get() > 1) { // another thread is copying a frame, for which it needs no lock
            workers.check();
            Thread.onSpinWait();
        }
        ring.resize(capacity);
        lent += moreLent;
        return true;
    }

    /** It goes alone, so that only one such record is held at a time. */
    private @Nullable Claim placeOversized(int length) {
        if (!trySeal() || !underWay.isEmpty()) {
            return null;
        }
        ring.countOversized(length);
        underWay.add(new Spill());
        return new Claim(underWay.getLast(), Claim.PAST_THE_RING, false);
    }

    /** Returns whether the open segment is now empty. */
    private boolean trySeal() {
        if (!ring.isEmpty() && underWay.size() < spills.maxAtOnce() && ring.hasRoomToSeal()) {
            spilled = true;
            Spill sealed = open;
            open = new Spill();
            sealed.segment = ring.seal();
            underWay.add(sealed);
            sealed.arrive();
        }
        return ring.isEmpty();
    }

    /** Spills may end in any order, but leave the ring in the order they began. */
    private synchronized void retire() {
        for (; !underWay.isEmpty() && underWay.getFirst().ended; retired++) {
            Spill spill = underWay.removeFirst();
            if (spill.segment != null) {
                ring.releaseOldest();
            }
            if (spill.run != null) {
                spills.add(spill.run);
            }
        }
        yieldMemory();
    }

    /** Ends collecting, inside a call, once no thread appends any more. What is left in the ring is below spillper, and stays. */
    public void finish() {
        clock.stop();
        for (long seen; (seen = sealIfDue()) >= 0; ) {
            long before = seen;
            workers.helpUntil(() -> retired > before);
        }
    }

    /** Returns {@link #retired} if there is a spill to wait for, or else -1. */
    private synchronized long sealIfDue() {
        if (ring.isDue()) {
            trySeal();
        }
        if (underWay.isEmpty() && !share.tryPinRing()) {
            yieldMemory();
        }
        return underWay.isEmpty() ? -1 : retired;
    }
}
