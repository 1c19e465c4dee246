package io.ringsort.mapreduce.internal.local;

import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.internal.submit.Submission;
import io.ringsort.mapreduce.internal.task.TieCheck;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Runs all reduce tasks of a local job, each streaming its partition from the last pass of the merge. */
final class ReducePhase {

    /** Opening the runs costs a mapping each, so many small reducers go as one range; enough ranges even out skew. */
    private static final int RANGES_PER_THREAD = 16;

    private final LocalHost host;
    private final int reducers;
    private final int threads;
    private final Listener listener;
    private final AtomicLong bytesRead = new AtomicLong();
    private final AtomicInteger tasksDone = new AtomicInteger();
    private volatile long totalBytes = Long.MAX_VALUE;

    ReducePhase(LocalHost host, int reducers, int threads, Listener listener) {
        this.host = host;
        this.reducers = reducers;
        this.threads = threads;
        this.listener = listener;
    }

    /** Takes the larger of two estimates: bytes lag if the merge folds records, and finished tasks if there are few. */
    double progress() {
        double byBytes = (double) bytesRead.get() / (double) totalBytes;
        return Math.min(1, Math.max(byBytes, (double) tasksDone.get() / Math.max(1, reducers)));
    }

    void run(Submission job, MergedRuns merged) {
        totalBytes = Math.max(1, merged.bytes());
        try (TieCheck ties = job.openTieCheck(host, threads)) {
            AtomicLong next = new AtomicLong();
            host.workers.run(Math.min(threads, reducers), () -> reduceRanges(job, merged, next, ties));
            if (ties != null) {
                host.workers.run(1, () -> ties.finish(host.workers::check));
            }
        }
    }

    private void reduceRanges(Submission job, MergedRuns merged, AtomicLong next, @Nullable TieCheck ties) {
        long ranges = Math.min(reducers, (long) RANGES_PER_THREAD * threads);
        try (TieCheck.KeyWriter keys = ties == null ? null : ties.newKeyWriter()) {
            for (long range; (range = next.getAndIncrement()) < ranges; ) {
                int from = (int) (range * reducers / ranges);
                int to = (int) ((range + 1) * reducers / ranges);
                BlockSource blocks =
                        reducers == 1 ? merged.openOnce(same -> same) : merged.open(from, to, reducers < threads);
                reduce(job, blocks, from, to, keys);
            }
        }
    }

    void checkAllDone() {
        if (tasksDone.get() != reducers) {
            throw new JobException("only " + tasksDone + " of " + reducers + " reduce tasks finished");
        }
    }

    private void reduce(Submission job, BlockSource blocks, int from, int to, TieCheck.@Nullable KeyWriter ties) {
        try (RecordScanner records = new RecordScanner(new MeteredBlocks(blocks))) {
            for (int partition = from; partition < to; partition++) {
                host.workers.check();
                records.enter(partition);
                job.reduce(records, partition, LocalHost.ONLY_ATTEMPT, host.new ForTask(partition), ties)
                        .commit();
                tasksDone.incrementAndGet();
            }
        }
    }

    /** Counts the bytes merged, and reports the time between two blocks as the reducer's. */
    private final class MeteredBlocks implements BlockSource {
        private final BlockSource blocks;
        private long reducingSince = System.nanoTime();

        MeteredBlocks(BlockSource blocks) {
            this.blocks = blocks;
        }

        @Override
        public boolean fill(Block block) {
            listener.span(Phase.REDUCE, reducingSince, System.nanoTime());
            boolean filled = blocks.fill(block);
            reducingSince = System.nanoTime();
            bytesRead.addAndGet(filled ? block.length() : 0);
            return filled;
        }

        @Override
        public void close() {
            blocks.close();
            listener.span(Phase.REDUCE, reducingSince, System.nanoTime());
        }
    }
}
