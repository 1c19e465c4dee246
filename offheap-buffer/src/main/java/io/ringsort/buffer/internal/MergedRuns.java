package io.ringsort.buffer.internal;

import io.ringsort.buffer.internal.combine.Reduction;
import io.ringsort.buffer.internal.merge.Merges;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.buffer.internal.task.Lifecycle;
import io.ringsort.buffer.internal.task.WorkerPool;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs that one pass can merge. That pass streams to whoever opens some of their partitions, from any thread. */
public final class MergedRuns implements AutoCloseable {
    private final List<Run> runs;
    private final Merges merges;

    private final int partitions;
    private final Reduction reduction;
    private final Meter meter;
    private final WorkerPool workers;
    private final Lifecycle lifecycle;

    /** A buffer passes its own workers, since the last run may lie in its ring. */
    MergedRuns(List<Run> runs, Merges merges, SortSpec spec, Meter meter, WorkerPool workers) {
        this.runs = runs;
        this.merges = merges;
        this.workers = workers;

        partitions = spec.partitions();
        reduction = spec.reduction();
        this.meter = meter;
        lifecycle = workers.lifecycle();
        merges.prepare(runs);
    }

    /** Returns about how many bytes the records take. */
    public long bytes() {
        long bytes = 0;
        for (Run run : runs) {
            bytes += run.bytes();
        }
        return bytes;
    }

    /** Throws if the sort has failed or is closed. It is cheap enough to call for each record. */
    public void checkOpen() {
        lifecycle.checkOpen();
    }

    boolean isStopped() {
        return lifecycle.isStopped();
    }

    /** Stops the sort, so that every later call throws {@code cause}, unless it has stopped already. */
    public void fail(Throwable cause) {
        lifecycle.keep(cause);
    }

    /** Has {@code resource} closed with the sort. */
    public void own(AutoCloseable resource) {
        lifecycle.call(() -> lifecycle.own(resource));
    }

    /** Throws if it is called from a comparator or combiner of this sort. */
    public void refuseCallback() {
        lifecycle.refuseCallback();
    }

    /**
     * Returns the records of partitions {@code [from, to)}. The source closes itself at its end.
     *
     * @param readAhead whether other threads may merge while the caller reads; false if every core has a reader
     */
    public BlockSource open(int from, int to, boolean readAhead) {
        return lifecycle.call(() -> new Guarded(new Pass(from, to, same -> same, false), readAhead));
    }

    /**
     * Returns all records, to their only reader. Files are deleted as it passes them.
     *
     * @param format turns each range's blocks into others that count as many records, on the thread that merged them
     */
    public BlockSource openOnce(UnaryOperator<BlockSource> format) {
        return lifecycle.call(() -> new Guarded(new Pass(0, partitions, format, true), true));
    }

    /** As {@link #openOnce}, but records keep the sort keys that a {@code SortKeyLayer} gave them, which saves a copy. */
    public BlockSource openWithSortKeys() {
        return lifecycle.call(() -> new Guarded(new Pass(0, partitions, true, same -> same), true));
    }

    /** As {@link #openOnce}, but the thread that merged a block also gives it to {@code sink}: in order, one at a time. */
    public void pushOnce(UnaryOperator<BlockSource> format, BlockSink sink) {
        lifecycle.call(() -> {
            Pass pass = new Pass(0, partitions, format, true);
            pass.reading.push(pass.counting(block -> meter.during(Phase.REDUCE, () -> sink.accept(block))));
            pass.end();
            return this;
        });
    }

    /** Gives every record to {@code sink}, through the general combiner if it {@code combines}, inside a call. */
    void drainTo(BlockSink sink, boolean combines) {
        Pass pass = new Pass(0, partitions, same -> same, true);
        // The combiner alone needs no lock here, since it has this one thread.
        try (BlockSource source = pass.reading.pullLocked(combines)) {
            merges.lock(false)
                    .run(() -> meter.during(Phase.MERGE, () -> {
                        if (combines) {
                            reduction.combinePlain(source, pass.counting(sink), pass.ledger);
                        } else {
                            source.drainTo(pass.counting(sink));
                        }
                    }));
        }
        pass.end();
    }

    /** Deletes the runs on all threads, which is sooner than closing the engine does. Nobody may read them any more. */
    public void discard() {
        lifecycle.call(() -> {
            merges.discard(runs);
            return this;
        });
    }

    Meter meter() {
        return meter;
    }

    /** Stops the readers, and closes the buffer if these runs are still its own. The engine deletes the files. */
    @Override
    public void close() {
        workers.close();
    }

    /** One reading of some partitions. If those are all, it ends only if the records add up. */
    private final class Pass {
        final Ledger ledger = new Ledger(meter);
        final Merges.Reading reading;
        private final boolean whole;

        Pass(int from, int to, UnaryOperator<BlockSource> format, boolean once) {
            this(from, to, once, stored -> format.apply(reduction.plain(stored)));
        }

        /** @param stage takes records as they are stored */
        Pass(int from, int to, boolean once, UnaryOperator<BlockSource> stage) {
            whole = from == 0 && to >= partitions;

            reading = merges.new Reading(runs, from, to >= partitions ? RecordScanner.END : to, stage, once, ledger);
        }

        BlockSink counting(BlockSink sink) {
            return block -> {
                count(block.partition(), block.records(), block.length());
                sink.accept(block);
            };
        }

        void count(int partition, int records, int bytes) {
            ledger.handOn(records);
            meter.output(partition, records, bytes);
        }

        void end() {
            if (whole) {
                for (Run run : runs) {
                    ledger.take(run.records());
                }
                ledger.settle("the last merge");
                merges.rest();
            }
        }
    }

    /** Passes through the gate for each block. Synchronized, so that no misuse can give one page to two threads. */
    private final class Guarded implements BlockSource {
        private final Pass pass;
        private @Nullable BlockSource source;

        // The last block, which counts once the reader comes back: it may only have been looking where a partition
        // ends.
        private int partition;
        private int records;
        private int bytes;

        Guarded(Pass pass, boolean readAhead) {
            this.pass = pass;
            source = pass.reading.pull(readAhead);
        }

        @Override
        public boolean fill(Block block) {
            return lifecycle.call(() -> fillInside(block, true));
        }

        @Override
        public boolean fillSkipping(Block block) {
            return lifecycle.call(() -> fillInside(block, false));
        }

        private synchronized boolean fillInside(Block block, boolean lastWasUsed) {
            BlockSource blocks = source;
            if (blocks == null) {
                return false;
            }
            Phase before = meter.enter(Phase.MERGE);
            if (lastWasUsed) {
                pass.count(partition, records, bytes);
            } else {
                pass.ledger.handOn(records);
            }
            boolean filled = merges.lock(false).call(() -> blocks.fill(block));
            if (filled) {
                partition = block.partition();
                records = block.records();
                bytes = block.length();
            } else {
                end();
                pass.end();
            }
            meter.enter(before);
            return filled;
        }

        @Override
        public void close() {
            lifecycle.refuseCallback();
            end();
        }

        private synchronized void end() {
            BlockSource last = source;
            source = null;
            if (last != null) {
                last.close();
            }
        }
    }
}
