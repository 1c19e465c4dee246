package io.ringsort.buffer.internal.record;

/** Steps through the blocks of a source, one partition at a time. Seeing a partition end takes the next one's block. */
public final class PartitionBlocks {
    private final BlockSource source;
    private final Block block;
    private int partition = -1;

    /** Whether the block was fetched before its partition was entered, and has not been handed out. */
    private boolean waiting;

    private boolean ended;

    public PartitionBlocks(BlockSource source, Block block) {
        this.block = block;
        this.source = source;
    }

    public Block block() {
        return block;
    }

    public int partition() {
        return partition;
    }

    public void enter(int partition) {
        this.partition = partition;
    }

    /** Skips the rest of this partition, and returns the next one that has records, or {@link RecordScanner#END}. */
    public int nextPartition() {
        return fetchFrom(partition + 1) ? block.partition() : RecordScanner.END;
    }

    /** Puts the partition's next records in the block, or returns false. */
    public boolean nextBlock() {
        if (!fetchFrom(partition) || block.partition() != partition) {
            return false;
        }
        waiting = false;
        return true;
    }

    /** Leaves a block of {@code first} or a later partition waiting, if there is one. */
    private boolean fetchFrom(int first) {
        reaches(first, Long.MAX_VALUE);
        return waiting;
    }

    /** Skips to partition {@code first}, or gives up and returns false once it has skipped {@code maxBytes}. */
    public boolean reaches(int first, long maxBytes) {
        for (long skipped = 0; !ended && (!waiting || block.partition() < first); ) {
            boolean unused = waiting;
            skipped += unused ? block.length() : 0;
            if (skipped > maxBytes) {
                return false;
            }
            waiting = false; // in case the source throws
            waiting = unused ? source.fillSkipping(block) : source.fill(block);
            ended = !waiting;
        }
        return true;
    }

    public void close() {
        source.close();
    }
}
