package io.ringsort.buffer.internal;

/** Steps through the blocks of a source, one partition at a time. Seeing a partition end takes the next one's block. */
final class PartitionBlocks {
    private final BlockSource source;
    private final Block block;
    private int partition = -1;

    /** Whether the block was fetched before its partition was entered, and has not been handed out. */
    private boolean waiting;

    private boolean ended;

    PartitionBlocks(BlockSource source, Block block) {
        this.block = block;
        this.source = source;
    }

    Block block() {
        return block;
    }

    int partition() {
        return partition;
    }

    void enter(int partition) {
        this.partition = partition;
    }

    /** Skips the rest of this partition, and returns the next one that has records, or {@link RecordReader#END}. */
    int nextPartition() {
        return fetchFrom(partition + 1) ? block.partition() : RecordReader.END;
    }

    /** Puts the partition's next records in the block, or returns false. */
    boolean nextBlock() {
        if (!fetchFrom(partition) || block.partition() != partition) {
            return false;
        }
        waiting = false;
        return true;
    }

    /** Leaves a block of {@code first} or a later partition waiting, if there is one. */
    private boolean fetchFrom(int first) {
        while (!ended && (!waiting || block.partition() < first)) {
            waiting = false; // in case the source throws
            waiting = source.fill(block);
            ended = !waiting;
        }
        return waiting;
    }

    void close() {
        source.close();
    }
}
