package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockPool;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.task.WorkerPool;
import java.util.function.BooleanSupplier;

/**
 * Has each thread merge a range and then give it to the sink itself, in order. Until its turn comes, a thread merges into
 * the {@link Spool}; after that, straight into the sink.
 */
final class OrderedRangeWriter {
    private final Ranges ranges;
    private final ReadAheadPlan plan;
    private final Spool spool;
    private final BlockPool blocks;
    private final WorkerPool workers;
    private final BlockSink sink;

    /** Guarded by {@link #ranges}. */
    private long begun;

    /** The range whose blocks may go to the sink. Written by the thread that has the turn. */
    private volatile long turn;

    OrderedRangeWriter(
            Ranges ranges, ReadAheadPlan plan, Spool spool, BlockPool blocks, WorkerPool workers, BlockSink sink) {
        this.ranges = ranges;
        this.plan = plan;
        this.spool = spool;
        this.blocks = blocks;
        this.workers = workers;
        this.sink = sink;
    }

    /** However it ends, the sink is not in a call by then, and gets no more. */
    void run() {
        try {
            workers.onThreads(Phase.MERGE, plan.open(), this::loop);
        } catch (RuntimeException | Error e) {
            workers.lifecycle().keep(e);
            synchronized (this) {
                throw e;
            }
        }
    }

    private void loop() {
        while (true) {
            PendingRange range;
            long number;
            synchronized (ranges) {
                if (!ranges.hasNext()) {
                    return;
                }
                range = new PendingRange(ranges.next(plan.rangeBytes()));
                number = begun++;
            }
            BooleanSupplier hasTurn = () -> turn == number;
            while (!hasTurn.getAsBoolean() && range.canSpool() && spool.hasRoomFor(PendingRange.PORTION_BYTES)) {
                range.portions.add(range.readAhead(spool, blocks, hasTurn));
            }
            workers.waitUntil(hasTurn);
            deliver(range);
            turn = number + 1;
            workers.signal();
            range.source.close();
        }
    }

    private void deliver(PendingRange range) {
        Block block = blocks.take();
        for (Spool.Queue portion : range.portions) {
            while (portion.fill(block)) {
                accept(block);
            }
        }
        while (range.fill(block)) {
            accept(block);
        }
        blocks.give(block);
    }

    private synchronized void accept(Block block) {
        workers.check();
        sink.accept(block);
    }
}
