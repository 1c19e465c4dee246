package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockPool;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.stats.Phase;
import io.ringsort.buffer.internal.task.Crew;
import java.util.function.BooleanSupplier;

/**
 * Has each thread merge a range and then give it to the sink itself, in order. Until its turn comes, a thread merges into
 * the {@link Spool}; after that, straight into the sink.
 */
final class Delivery {
    private final Ranges ranges;
    private final Pace pace;
    private final Spool spool;
    private final BlockPool blocks;
    private final Crew crew;
    private final BlockSink sink;

    /** Guarded by {@link #ranges}. */
    private long begun;

    /** The range whose blocks may go to the sink. Written by the thread that has the turn. */
    private volatile long turn;

    Delivery(Ranges ranges, Pace pace, Spool spool, BlockPool blocks, Crew crew, BlockSink sink) {
        this.ranges = ranges;
        this.pace = pace;
        this.spool = spool;
        this.blocks = blocks;
        this.crew = crew;
        this.sink = sink;
    }

    /** However it ends, the sink is not in a call by then, and gets no more. */
    void run() {
        try {
            crew.onThreads(Phase.MERGE, pace.open(), this::loop);
        } catch (RuntimeException | Error e) {
            crew.lifecycle().keep(e);
            synchronized (this) {
                throw e;
            }
        }
    }

    private void loop() {
        while (true) {
            Leg leg;
            long number;
            synchronized (ranges) {
                if (!ranges.hasNext()) {
                    return;
                }
                leg = new Leg(ranges.next(pace.rangeBytes()));
                number = begun++;
            }
            BooleanSupplier hasTurn = () -> turn == number;
            for (Spool.Page page; !hasTurn.getAsBoolean() && leg.canSpool() && (page = spool.take()) != null; ) {
                leg.spool(page, blocks, hasTurn);
                leg.pages.add(page);
            }
            crew.waitUntil(hasTurn);
            deliver(leg);
            turn = number + 1;
            crew.signal();
            leg.source.close();
        }
    }

    private void deliver(Leg leg) {
        Block block = blocks.take();
        for (Spool.Page page : leg.pages) {
            while (page.poll(block)) {
                accept(block);
            }
            spool.give(page);
        }
        while (leg.fill(block)) {
            accept(block);
        }
        blocks.give(block);
    }

    private synchronized void accept(Block block) {
        crew.check();
        sink.accept(block);
    }
}
