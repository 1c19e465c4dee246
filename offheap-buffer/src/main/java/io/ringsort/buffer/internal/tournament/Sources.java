package io.ringsort.buffer.internal.tournament;

import io.ringsort.buffer.internal.record.BlockPool;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.PartitionBlocks;
import io.ringsort.buffer.internal.record.RecordScanner;
import java.util.Arrays;
import java.util.List;

/** What a merger reads, each source through a block from the pool. */
final class Sources {
    private final PartitionBlocks[] all;
    private final BlockPool pool;
    private boolean ended;

    Sources(List<? extends BlockSource> sources, BlockPool pool) {
        this.pool = pool;
        all = new PartitionBlocks[sources.size()];
        Arrays.setAll(all, i -> new PartitionBlocks(sources.get(i), pool.take()));
    }

    int count() {
        return all.length;
    }

    PartitionBlocks get(int index) {
        return all[index];
    }

    /** Returns the least partition that any source has left, or {@link RecordScanner#END}, having given the blocks back. */
    int nextPartition() {
        int partition = RecordScanner.END;
        for (PartitionBlocks source : all) {
            partition = Math.min(partition, source.nextPartition());
        }
        if (partition == RecordScanner.END && !ended) {
            ended = true;
            for (PartitionBlocks source : all) {
                pool.give(source.block());
            }
        }
        return partition;
    }

    void close() {
        for (PartitionBlocks source : all) {
            source.close();
        }
    }
}
