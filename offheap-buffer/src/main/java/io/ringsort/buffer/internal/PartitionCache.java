package io.ringsort.buffer.internal;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.codec.internal.ByteSink;
import org.jspecify.annotations.Nullable;

/** Many small partitions that were merged in one go, and wait on the heap for a reader that takes them backwards. */
final class PartitionCache {
    /** Enough that opening the runs costs little beside merging this much. */
    static final int USUAL_BYTES = 256 << 10;

    static final int MAX_PARTITIONS = 1 << 14;
    private static final int MAX_BYTES = 4 * USUAL_BYTES;

    private final int from;
    private final Meter meter;
    private final ByteSink bytes = new ByteSink();
    private final int[] starts;
    private final int[] lengths;
    private final int[] records;

    private PartitionCache(int from, int to, Meter meter) {
        this.from = from;
        this.meter = meter;
        starts = new int[to - from];
        lengths = new int[to - from];
        records = new int[to - from];
    }

    /** Reads and closes {@code source}, which has the partitions {@code [from, to)}. Returns null if they are too large. */
    static @Nullable PartitionCache load(BlockSource source, int from, int to, Meter meter) {
        try (source) {
            PartitionCache cache = new PartitionCache(from, to, meter);
            for (Block block = new Block(); source.fillSkipping(block); ) {
                if (block.length() > MAX_BYTES - cache.bytes.length()) {
                    return null;
                }
                cache.add(block);
            }
            return cache;
        }
    }

    private void add(Block block) {
        int index = block.partition() - from;
        if (records[index] == 0) {
            starts[index] = bytes.length();
        }
        bytes.write(block.array(), 0, block.length());
        lengths[index] += block.length();
        records[index] += block.records();
    }

    boolean holds(int partition) {
        return partition >= from && partition - from < records.length;
    }

    /** Returns one partition, which can be read once. */
    BlockSource open(int partition) {
        int index = partition - from;
        return block -> {
            if (records[index] == 0) {
                return false;
            }
            block.reset(partition);
            block.bytes().write(bytes.array(), starts[index], lengths[index]);
            block.addRecords(records[index]);
            meter.output(partition, records[index], lengths[index]);
            records[index] = 0;
            return true;
        };
    }
}
